package dev.agentlaunchpad.board.impl.internal.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.ImportOption;
import dev.agentlaunchpad.board.ImportReport;
import dev.agentlaunchpad.board.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChecklistImportTest extends ImportingBoard {
  private static final String PHASES =
      """
      # Tasks: a bakery

      ## Phase 1: Dough

      **Goal**: dough that rises.

      - [X] T001 Buy flour
      - [ ] T002 [P] [US1] Weigh it
        - To the gram.

        ```md
        - [ ] An example
        ```
      - [ ] T003 [P] Warm the water
      - [ ] T004 Knead

      ## Phase 2: Oven

      - [ ] T005 [P] Heat it
      - [ ] T006 [P] Score the loaf

      ## Notes

      - [P] means side by side
      """;

  @Test
  void theOrderOfTheFileIsTheOrderOfWork() throws IOException {
    ImportReport report = importChecklist(PHASES);
    assertThat(report.added()).hasSize(8);
    assertThat(spec("T005").parent()).isEqualTo("phase-2");
    assertThat(report.hints()).singleElement().asString().contains("--by-section");
    assertThat(rounds()).containsExactly("T002 T003", "T004", "T005 T006");
    assertThat(board.status("phase-2").status()).isEqualTo(Status.SUBMITTED);
  }

  @Test
  void linesUnderAnItemAreItsDescriptionWhichNamesTheFile() throws IOException {
    board.admin().importFile(write("specs/001-bread/tasks.md", PHASES));
    assertThat(spec("T002").labels()).containsExactly("US1");
    assertThat(spec("T002").description())
        .startsWith(
            "- To the gram.\n\n```md\n- [ ] An example\n```\n\nFrom `specs/001-bread/tasks.md`.");
    assertThat(spec("phase-1").description()).startsWith("**Goal**: dough that rises.");
  }

  @Test
  void parallelDropsTheOrder() throws IOException {
    importChecklist(PHASES, ImportOption.PARALLEL);
    assertThat(rounds()).containsExactly("T002 T003 T004 T005 T006");
  }

  @Test
  void bySectionMakesOneTaskOfEachPhase() throws IOException {
    importChecklist(PHASES, ImportOption.BY_SECTION);
    assertThat(outline()).containsExactlyInAnyOrder("phase-1 OPEN []", "phase-2 OPEN [phase-1]");
    assertThat(spec("phase-1").description())
        .contains("- [X] T001 Buy flour", "To the gram.", "T004 Knead")
        .doesNotContain("Oven");
  }

  @Test
  void bySectionMakesOneTaskOfEachGroup() throws IOException {
    ImportReport report =
        importChecklist(
            "- [x] 1. Mix\n  - [x] 1.1 Weigh\n- [x] 2. Bake\n- [ ] 2.1 Heat",
            ImportOption.BY_SECTION);
    assertThat(notes(report)).contains("still to do: 2");
    assertThat(outline()).containsExactlyInAnyOrder("1 SUBMITTED []", "2 OPEN [1]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          - [ ] T001 Knead                  | T001          | Knead
          - [ ] **T001** [P]: Knead         | T001          | Knead
          - [ ] `T001` [Setup] `[US2]` Knead | T001         | [Setup] Knead
          * [ ] [T001] Knead                | T001          | Knead
          + [ ] **1.10 Knead**              | 1.10          | Knead
          - [ ]* 2. (P) Knead               | 2             | Knead
          7. [ ] Knead                      | 7             | Knead
          -[] Task 4: Knead                 | 4             | Knead
          '### [ ] API-7 - Knead'           | API-7         | Knead
          - [ ] 3 loaves                    | 3-loaves      | 3 loaves
          - [ ] `404` page                  | 404-page      | `404` page
          - [ ] [Rye](r.md) too             | rye-r-md-too  | [Rye](r.md) too
          """)
  void aLeadingIdIsKept(String line, String id, String title) throws IOException {
    assertThat(importChecklist(line).added()).containsExactly(id);
    assertThat(spec(id).title()).isEqualTo(title);
  }

  @Test
  void aWordThatOnlyLooksLikeAnIdStaysInTheTitle() throws IOException {
    assertThat(importChecklist("- [ ] S3 bucket\n- [ ] 1.5 litres").added())
        .containsExactly("s3-bucket", "1-5-litres");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " ", "  ", "    ", "\t"})
  void nestingOrNumberingGivesParents(String indent) throws IOException {
    importChecklist(
        "# Plan\n- [ ] 1. Mix\n~- [ ] 1.1 Weigh\n~- [ ] 1.2 Stir\n- [ ] 10. Bake"
            .replace("~", indent));
    assertThat(outline())
        .containsExactlyInAnyOrder(
            "1 OPEN []", "1.1 OPEN [] in 1", "1.2 OPEN [1.1] in 1", "10 OPEN [1]");
  }

  @Test
  void aParentWithLinesOfItsOwnIsWorkedOnToo() throws IOException {
    importChecklist(
        """
        - [ ] 1. Mix
          - Use the big bowl
        - [ ] 1.1 Taste it
        - [ ] 2. Bake, which takes
          a long title
          - _Requirements: 4.1_
          - [ ] 2.1 Heat
        """);
    assertThat(spec("2").title()).isEqualTo("Bake, which takes a long title");
    assertThat(rounds()).containsExactly("1.1", "1", "2.1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "  "})
  void optionalTestsComeAfterTheWorkOfTheirItem(String indent) throws IOException {
    importChecklist(
        "- [ ] 1. Mix\n  - Use the big bowl\n" + indent + "- [ ]* 1.1 Taste\n- [ ] 2. Bake");
    assertThat(rounds()).containsExactly("1", "1.1", "2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"_Depends: T1_", "**Dependencies**: T1", "blocked_by: T1"})
  void aDependencyHasManySpellings(String line) throws IOException {
    importChecklist("- [ ] T1 A\n- [ ] T2 B\n  - " + line, ImportOption.PARALLEL);
    assertThat(rounds()).containsExactly("T1", "T2");
  }

  @Test
  void aDependencyOnALaterItemIsReported() throws IOException {
    assertThat(notes(importChecklist("- [ ] T1 A (depends on T2)\n- [ ] T2 B")))
        .contains("no earlier item: T2");
  }

  @Test
  void aTickedItemLetsNothingJumpTheQueue() throws IOException {
    importChecklist("- [ ] 1. A\n- [x] 2. B\n- [x] 3. C\n  - [ ] 3.1 D\n- [ ] 4. E");
    assertThat(rounds()).containsExactly("1", "3.1", "4");
  }

  @Test
  void otherMarksAreOpenAndReported() throws IOException {
    ImportReport report = importChecklist("- [-] 1. A\n- [ ]* 2. B\n- [x]* 3. C\n- [~] 4. D");
    assertThat(notes(report)).contains("[-]; these are open: 1", "label optional: 2.", "[~]");
    assertThat(spec("2").labels()).containsExactly("optional");
    assertThat(rounds()).containsExactly("1", "2", "4");
  }

  @Test
  void aTickedCopyAboveAnItemTicksIt() throws IOException {
    importChecklist("- [x] 1. Mix\n\n\n- [ ] 1. Mix\n  - Well\n- [ ] 1. Bake");
    assertThat(outline()).containsExactlyInAnyOrder("1 SUBMITTED []", "1-2 OPEN [1]");
    assertThat(spec("1").description()).startsWith("- Well");
  }

  @Test
  void whatAnItemSaysItDependsOnCounts() throws IOException {
    importChecklist(
        """
        - [ ] T1 [P] A
        - [ ] T2 [P] B (depends on T1)
        - [ ] T3 [Setup] [P] C
        - [ ] T4 [P] D (depends on T1-T3 and the weather)
        """);
    assertThat(spec("T4").dependsOn()).containsExactly("T1", "T2", "T3");
    assertThat(rounds()).containsExactly("T1 T3", "T2", "T4");
  }

  @ParameterizedTest
  @ValueSource(strings = {"~~~\n- [ ] B\n~~~", "<!--\n- [ ] B\n-->", "Text\n\n    - [ ] B"})
  void checkboxesInCodeAreNotTasks(String code) throws IOException {
    ImportReport report = importChecklist("- [ ] A\n\n" + code);
    assertThat(report.added()).containsExactly("a");
    assertThat(notes(report)).contains("which are not tasks: line");
  }

  @Test
  void aSecondFileWithTheSameIdsGetsAPrefix() throws IOException {
    importChecklist(PHASES);
    Path second = write("specs/002-buns/tasks.md", "- [ ] T001 Buy flour\n- [ ] T009 Glaze");
    assertThat(board.admin().importFile(second).added())
        .containsExactly("002-buns:T001", "002-buns:T009");
    assertThat(spec("002-buns:T009").dependsOn()).containsExactly("002-buns:T001");
    assertThat(board.admin().importFile(second).added()).isEmpty();
  }

  @Test
  void aFileThatHasGrownAddsOnlyItsNewItems() throws IOException {
    importChecklist("- [ ] Mix\n- [ ] Bake");
    assertThat(importChecklist("- [ ] Mix\n- [ ] Prove\n- [ ] Bake").added())
        .containsExactly("prove");
  }

  @Test
  void aFilePastedFromAPageAndSavedOnWindowsIsTheSamePlan() throws IOException {
    importChecklist(PHASES);
    String digest = board.admin().digest();
    close();
    open();
    importChecklist("\ufeff" + PHASES.replace("\n", "\r\n").replace(' ', '\u00a0'));
    assertThat(board.admin().digest()).isEqualTo(digest);
  }

  @Test
  void nestingPastTheLimitIsRefused() {
    String text =
        IntStream.range(0, 60)
            .mapToObj(depth -> "  ".repeat(depth) + "- [ ] Deeper\n")
            .collect(Collectors.joining());
    assertThatThrownBy(() -> importChecklist(text)).hasMessageContaining("line 51 is nested");
  }
}
