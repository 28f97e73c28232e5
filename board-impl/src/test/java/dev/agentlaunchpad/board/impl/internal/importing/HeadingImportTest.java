package dev.agentlaunchpad.board.impl.internal.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.ImportOption;
import dev.agentlaunchpad.board.ImportReport;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HeadingImportTest extends ImportingBoard {
  private static final String STEPS =
      """
      - [x] **Step 1: Weigh**

      To the gram.

      #### Tools

      ```sh
      # Task 9: a comment
      ```

      - [ ] **Step 2: Stir**""";
  private static final String PLAN =
      "# Bread\n### Task 1: Mix\n" + STEPS + "\n\n---\n\n### Task 2: Bake\n\nFor an hour.\n";

  @Test
  void theStepsUnderAHeadingAreItsDescription() throws IOException {
    importChecklist(PLAN);
    assertThat(outline()).containsExactlyInAnyOrder("1 OPEN []", "2 OPEN [1]");
    assertThat(spec("1").description()).startsWith(STEPS + "\n\nFrom `tasks.md`.");
  }

  @Test
  void aClosingListIsReported() throws IOException {
    ImportReport report = importChecklist(PLAN + "## Success criteria\n- [ ] It rose");
    assertThat(report.added()).containsExactly("1", "2");
    assertThat(notes(report)).contains("stay in the file: under \"Success criteria\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Task 2.1: Mix      | 2.1      | Mix
          **Task 3: Mix**    | 3        | Mix
          🥣 Task 3: Mix     | 3        | Mix
          T003 [P]: Mix      | T003     | Mix
          T003 · Mix         | T003     | Mix
          TASK-03: Mix       | TASK-03  | Mix
          Task 3 — Mix       | task-3   | Task 3 — Mix
          Task B: Mix        | task-b   | Task B: Mix
          Tarefa 3: Misturar | tarefa-3 | Tarefa 3: Misturar
          """)
  void aHeadingHasManyForms(String heading, String id, String title) throws IOException {
    assertThat(importChecklist("## " + heading + "\n- [ ] Weigh").added()).containsExactly(id);
    assertThat(spec(id).title()).isEqualTo(title);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Tasks 1-3", "Task 1-3 notes", "Task list", "T5X tuning"})
  void otherHeadingsLeaveAChecklistAsItIs(String heading) throws IOException {
    assertThat(importChecklist("## " + heading + "\n- [ ] Weigh").added()).containsExactly("weigh");
  }

  @Test
  void theTitleOfAChecklistIsNoTask() throws IOException {
    assertThat(importChecklist("# Task 7: Bread\n- [ ] Mix\n- [ ] Bake").added())
        .containsExactly("mix", "bake");
  }

  @Test
  void aLoneSectionNamedLikeATaskLeavesAChecklistAsItIs() throws IOException {
    assertThat(importChecklist("- [ ] Mix\n## Task 42: Oven\n- [ ] Heat").added())
        .containsExactly("mix", "42", "heat");
  }

  @Test
  void aTickAmongTheWordsOfAHeadingFinishesNothing() throws IOException {
    importChecklist("## Task 1: Print ✅ on the label");
    assertThat(ready()).containsExactly("1");
  }

  @Test
  void notesOnAnItemLeaveAChecklistAsItIs() throws IOException {
    assertThat(importChecklist("- [ ] T1 A\n- [ ] T2 B\n## T2: why\nText").added())
        .containsExactly("T1", "T2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "## Task 1: Mix\n- [x] Weigh",
        "## Task 1: Mix ✅",
        "## Task 1: Mix (DONE)",
        "## [x] Task 1: Mix",
        "## Task 1: Mix\n**Status:** Completed",
        "- [x] Task 1: Mix\n## Task 1: Mix"
      })
  void finishedWorkIsSubmitted(String first) throws IOException {
    importChecklist(first + "\n## Task 2: Bake");
    assertThat(outline()).containsExactlyInAnyOrder("1 SUBMITTED []", "2 OPEN [1]");
  }

  @Test
  void headingsOverTasksAreTheirParents() throws IOException {
    importChecklist("## Phase 1\n### Task 1: A\n## Task 2: B\n### Task 2.1: C\n### Task 2.2: D");
    assertThat(spec("1").parent()).isEqualTo("phase-1");
    assertThat(rounds()).containsExactly("1", "2.1", "2.2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Weigh it\n---\nStir", "### Step 1: Weigh\nStir"})
  void whatOnlyLooksLikeTheEndOfATaskIsPartOfIt(String steps) throws IOException {
    importChecklist("### Task 1: Mix\n" + steps);
    assertThat(spec("1").description()).startsWith(steps);
  }

  @Test
  void aTaskInAnUnclosedCodeBlockIsReported() throws IOException {
    assertThat(notes(importChecklist("## Task 1: Mix\n```\n## Task 2: Bake")))
        .contains("Headings in code blocks or comments, which are not tasks: line 3");
  }

  @Test
  void whatATaskSaysItDependsOnCounts() throws IOException {
    importChecklist(
        "## Task 1 — A\n## Task 2 — B\n## Task 3 — C\n**Depends on:** Task 1",
        ImportOption.PARALLEL);
    assertThat(rounds()).containsExactly("task-1 task-2", "task-3");
  }

  @Test
  void tasksThatAnEarlierImportTookFromTheFileAreReported() throws IOException {
    importChecklist("- [ ] It rose");
    ImportReport report = importChecklist(PLAN + "## Success criteria\n- [ ] It rose");
    assertThat(report.added()).containsExactly("1", "2");
    assertThat(notes(report)).contains("and import again: it-rose.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          '## Before you start~- [ ] Wash~## Step 1~## Step 2~## Testing~- [ ] Eat' | step-1, step-2
          '## Phase 1~**Done when:**~- [ ] Soft~## Phase 2~### Criteria~- [ ] Hot'  | phase-1, phase-2
          '## Why~### 1. Hunger~## Tasks~### 1. Mix~### 2. Bake~## Review~- [ ] Eat' | 1, 2
          '## Phase 1~### Step 1: Mix~### Step 2: Bake~## Phase 2~## Tests~- [ ] Eat'                | step-1, step-2, phase-2
          '## Step 1~- [ ] Mix~## Step 2~- [ ] Bake~## Step 3~## Tests~- [x] Eat'                   | mix, bake
          '## Kitchen~- [ ] Mix~## Delivery~### Step 1: Wrap~### Step 2: Ride~## Tests~- [x] Eat'   | mix
          '## Phase 1: Test~- [ ] Taste~## Phase 2: Review~- [ ] Rate'              | taste, rate
          '## 1. Goals~## 2. Scope~## 3. Criteria~- [ ] Eat'                        | eat
          """)
  void stepsAreTheTasksUnlessCheckboxesHoldTheWork(String plan, String rounds) throws IOException {
    importChecklist(plan.replace('~', '\n'));
    assertThat(rounds()).containsExactly(rounds.split(", "));
  }

  @Test
  void stepsWithoutACheckboxAreLeftToAPlanner() {
    assertThatThrownBy(() -> importChecklist("## Step 1: Mix\n## Step 2: Bake"))
        .hasMessageContaining("plan FILE");
  }

  @Test
  void checkboxesThatAreAllChecksAreReported() throws IOException {
    assertThat(notes(importChecklist("## Idea\nBake.\n## Verification\n- [ ] It rose")))
        .contains("plan FILE");
  }

  @Test
  void whatAStepSaysItDependsOnCounts() throws IOException {
    importChecklist(
        "## Step 1\n## Step 2\n## Step 3\nDepends on step 1.\n## Tests\n- [ ] Eat",
        ImportOption.PARALLEL);
    assertThat(rounds()).containsExactly("step-1 step-2", "step-3");
  }
}
