package dev.agentlaunchpad.board.impl.internal.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.ImportReport;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BacklogImportTest extends ImportingBoard {
  @Test
  void frontMatterGivesTheFieldsAndCheckboxesTheCriteria() throws IOException {
    task("completed", "BACK-1", "status: Done", "");
    task("tasks", "BACK-3", "priority: high\nlabels: [oven]\ndependencies:\n  - task-01", "");
    task(
        "tasks",
        "BACK-3.1",
        "parent_task_id: task-3",
        """
        ## Description
        <!-- SECTION:DESCRIPTION:BEGIN -->
        Slowly.
        <!-- SECTION:DESCRIPTION:END -->

        ## Acceptance Criteria
        <!-- AC:BEGIN -->
        - [ ] #1 It has
          doubled
        - [x] #2 It springs back
        <!-- AC:END -->
        """);
    importFolder();
    assertThat(outline())
        .containsExactlyInAnyOrder(
            "BACK-1 SUBMITTED []", "BACK-3 OPEN [BACK-1]", "BACK-3.1 OPEN [] in BACK-3");
    assertThat(spec("BACK-3").priority()).isEqualTo(2);
    assertThat(spec("BACK-3").labels()).containsExactly("oven");
    assertThat(spec("BACK-3.1").description())
        .startsWith("Slowly.\n\nFrom `backlog/tasks/BACK-3.1");
    assertThat(spec("BACK-3.1").criteria())
        .extracting(Criterion::text)
        .containsExactly("It has doubled", "It springs back");
  }

  @Test
  void theArchiveIsLeftOutAndHoldsNothingUp() throws IOException {
    task("archive/tasks", "task-1", "", "");
    task("tasks", "task-2", "dependencies: [task-1]", "");
    write("backlog/tasks/readme.md", "About this folder");
    assertThat(notes(importFolder())).contains("The archive: task-1", "readme.md");
    assertThat(outline()).containsExactly("task-2 OPEN []");
  }

  @Test
  void twoTasksWithOneIdBothComeIn() throws IOException {
    task("tasks", "task-1", "", "");
    write("backlog/tasks/task-1 - Other.md", "---\nid: task-1\ntitle: Other\n---\n");
    assertThat(notes(importFolder())).contains("task-1 as task-1-2");
    assertThat(ready()).hasSize(2);
  }

  @Test
  void ofTwoCopiesTheNewerCounts() throws IOException {
    task("tasks", "task-1", "updated_date: 2026-02-01 09:00", "");
    task("completed", "task-1", "updated_date: 2026-01-01", "");
    assertThat(notes(importFolder())).contains("the newer counts: task-1");
    assertThat(outline()).containsExactly("task-1 OPEN []");
  }

  @ParameterizedTest
  @ValueSource(strings = {"backlog/config.yml", "backlog.config.yml"})
  void theFirstAndLastColumnsOfItsBoardAreOpenAndDone(String config) throws IOException {
    write(config, "statuses: [Offen, Im Test, Fertig]");
    task("tasks", "task-1", "status: Offen", "");
    task("tasks", "task-2", "status: Im Test", "");
    task("tasks", "task-3", "status: Fertig", "");
    importFolder();
    assertThat(outline())
        .containsExactlyInAnyOrder("task-1 OPEN []", "task-2 BLOCKED []", "task-3 SUBMITTED []");
  }

  @Test
  void criteriaNeedNoCheckboxes() throws IOException {
    task("tasks", "task-1", "", "## Acceptance Criteria\n\n1. It has\n   doubled\n2. It is warm\n");
    importFolder();
    assertThat(spec("task-1").criteria())
        .extracting(Criterion::text)
        .containsExactly("It has doubled", "It is warm");
  }

  @Test
  void valuesThatLackQuotesAreRead() throws IOException {
    write("backlog/tasks/task-1 - A.md", "---\ntitle: Oven: heat it\nassignee: @baker\n---\n");
    assertThat(notes(importFolder())).contains("lacked quotes");
    assertThat(spec("task-1").title()).isEqualTo("Oven: heat it");
  }

  @Test
  void otherPagesWithFrontMatterAreNotTakenForIt() throws IOException {
    write("backlog/tasks/install.md", "---\ntitle: Installing\nweight: 3\n---\n");
    assertThatThrownBy(this::importFolder).hasMessageContaining("without the tasks of Backlog.md");
  }

  private void task(String part, String id, String fields, String body) throws IOException {
    write(
        "backlog/%s/%s - Knead.md".formatted(part, id),
        "---\nid: %s\ntitle: Knead\n%s\n---\n\n%s".formatted(id, fields, body));
  }

  private ImportReport importFolder() {
    return board.admin().importFile(folder.resolve("backlog"));
  }
}
