package dev.agentlaunchpad.board.impl.internal.importing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.ImportReport;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class CursorImportTest extends ImportingBoard {
  private static final String PLAN =
      """
      ---
      name: Bread
      overview: Two loaves.
      todos:
        - id: buy
          content: Buy flour
          status: completed
        - id: mix
          content: Mix it
          status: in_progress
          dependencies: [buy]
        - id: heat
          content: Heat the oven
      ---
      Rye, not wheat.

      - [ ] It rose
      """;

  @Test
  void todosKeepTheirStatusAndDependencies() throws IOException {
    ImportReport report = importChecklist(PLAN);
    assertThat(outline())
        .containsExactlyInAnyOrder("buy SUBMITTED []", "mix OPEN [buy]", "heat OPEN []");
    assertThat(notes(report)).contains("Checkboxes below the front matter are not tasks");
    assertThat(importChecklist(PLAN).added()).isEmpty();
  }

  @Test
  void eachTaskCarriesThePlansText() throws IOException {
    importChecklist(PLAN);
    assertThat(spec("heat").description()).contains("Two loaves.\n\nRye, not wheat.\n\n- [ ] It");
  }

  @Test
  void todosThatStateNoDependenciesRunInOrder() throws IOException {
    importChecklist(PLAN.replace("[buy]", "[]"));
    assertThat(rounds()).containsExactly("mix", "heat");
  }

  @Test
  void aColonNeedsNoQuotes() throws IOException {
    importChecklist(PLAN.replace("Mix it", "First: mix it"));
    assertThat(spec("mix").title()).isEqualTo("First: mix it");
  }

  @Test
  void aProjectHasItsTodosInPhases() throws IOException {
    importChecklist(
        """
        ---
        todos:
          - {id: mix, content: Mix}
        phases:
          - todos:
              - {id: mix, content: Mix}
              - {id: bake, content: Bake}
        ---
        """);
    assertThat(rounds()).containsExactly("mix", "bake");
  }

  @Test
  void withoutTodosTheTextIsAChecklist() throws IOException {
    assertThat(importChecklist("---\nname: Bread\ntodos: []\n---\n- [ ] Mix").added())
        .containsExactly("mix");
  }
}
