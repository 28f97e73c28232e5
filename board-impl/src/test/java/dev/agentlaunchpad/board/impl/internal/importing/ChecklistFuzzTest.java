package dev.agentlaunchpad.board.impl.internal.importing;

import static dev.agentlaunchpad.board.ImportOption.BY_SECTION;
import static dev.agentlaunchpad.board.ImportOption.PARALLEL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ImportOption;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Random Markdown, from fixed seeds. For a longer run, give {@code -Dfuzz.rounds=50000}. */
class ChecklistFuzzTest extends ImportingBoard {
  private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 150);
  private static final List<String> STARTS =
      pieces(
          "- [ ] |- [ ] |- [ ] |- [x] |- [-] |- [ ]* |1. [ ] |[ ]|# |## |### |## [ ] |## [x] |- |> - [ ] ||```|---|===|<!--|-->|<div>");
  private static final List<String> WORDS =
      pieces(
          "1. |1.1 |1.1 |1.1.1 |2 |T1 |T2 |T1-2 |[P] |[P] |(P)|[US1]|Phase 1|**|`|[|]|:|#|Task 1: |User Story 2 |mix |mix |\t|\f|\r|\u2028|\u00a0|\u001b|é|麺|🍞|depends on T1-T2 |depends on 1.1, 1 ");

  @Test
  void anyTextIsRefusedOrMakesAPlanThatCanBeFinished() throws IOException {
    int imported = 0;
    for (int seed = 0; seed < ROUNDS; seed++) {
      Random random = new Random(seed);
      String text = noise(random);
      ImportOption[] options =
          random.nextInt(3) > 0
              ? new ImportOption[0]
              : new ImportOption[] {random.nextBoolean() ? PARALLEL : BY_SECTION};
      String context = "seed " + seed + ":\n" + text;
      close();
      open();
      try {
        importChecklist(text, options);
      } catch (BoardException e) {
        assertThat(e).as(context).hasMessageContaining("it has no checkboxes");
        continue;
      }
      imported++;
      assertThat(importChecklist(text, options).added()).as(context).isEmpty();
      rounds();
      assertThat(outline()).as(context).allMatch(task -> task.contains(" SUBMITTED "));
    }
    assertThat(imported).isGreaterThan(ROUNDS / 2);
  }

  @Test
  void everyUntickedLeafOfATreeIsWorkedOnInTheOrderOfTheFile() throws IOException {
    for (int seed = 0; seed < ROUNDS; seed++) {
      Random random = new Random(seed);
      StringBuilder text = new StringBuilder();
      List<String> expected = new ArrayList<>();
      tree(random, "", List.of("", "  ", "    ", "\t").get(random.nextInt(4)), text, expected);
      close();
      open();
      importChecklist(text.toString());
      assertThat(rounds()).as("seed %d:\n%s", seed, text).isEqualTo(expected);
    }
  }

  private static String noise(Random random) {
    StringBuilder text = new StringBuilder();
    for (int lines = 1 + random.nextInt(20); lines > 0; lines--) {
      text.append(" ".repeat(Math.max(0, random.nextInt(12) - 5)));
      text.append(STARTS.get(random.nextInt(STARTS.size())));
      for (int words = random.nextInt(5); words > 0; words--) {
        text.append(WORDS.get(random.nextInt(WORDS.size())));
      }
      text.append('\n');
    }
    return text.toString();
  }

  private static void tree(
      Random random, String parent, String indent, StringBuilder text, List<String> leaves) {
    int depth = parent.length() / 2;
    for (int i = 1, count = 2 + random.nextInt(2); i <= count; i++) {
      String id = parent + i;
      boolean isTicked = random.nextInt(3) == 0;
      text.append(indent.repeat(depth)).append(isTicked ? "- [x] " : "- [ ] ");
      text.append(id).append(". Step").append("\n".repeat(1 + random.nextInt(3)));
      if (depth < 2 && random.nextInt(3) == 0) {
        tree(random, id + ".", indent, text, leaves);
      } else if (!isTicked) {
        leaves.add(id);
      }
    }
  }

  private static List<String> pieces(String text) {
    return List.of(text.split("\\|", -1));
  }
}
