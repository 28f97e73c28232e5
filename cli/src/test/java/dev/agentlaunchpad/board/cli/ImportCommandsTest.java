package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImportCommandsTest {
  @TempDir Path folder;

  @Test
  void importMakesABoardAtTheTopOfTheProject() throws Exception {
    Path specs = Files.createDirectory(Git.repository(folder).resolve("specs"));
    Files.writeString(specs.resolve("tasks.md"), "- [x] T1 Mix\n- [ ] T2 Bake\n");
    assertThat(new Shell(specs).ok("import tasks.md"))
        .contains("Made a board", "Imported 2 tasks", "Git does not track specs/tasks.md");
    assertThat(new Shell(folder).ok("list")).contains("Bake");
    assertThat(Git.run(folder, "status", "--short")).doesNotContain(".taskboard");
  }

  @Test
  void aDryRunMakesNoBoard() throws IOException {
    Files.writeString(folder.resolve("tasks.md"), "- [ ] Bake\n");
    assertThat(new Shell(folder).ok("import tasks.md --dry-run")).contains("1 task");
    assertThat(folder.resolve(".taskboard")).doesNotExist();
  }

  @Test
  void aRefusedFileMakesNoBoard() throws IOException {
    Files.writeString(folder.resolve("tasks.md"), "Bake\n");
    assertThat(new Shell(folder).run("import tasks.md").err()).contains("no checkboxes");
    assertThat(folder.resolve(".taskboard")).doesNotExist();
  }

  @Test
  void exportPrintsATasksFile() throws IOException {
    Files.writeString(folder.resolve("tasks.md"), "- [x] Mix\n- [ ] Bake\n");
    Shell shell = new Shell(folder);
    shell.ok("import tasks.md");
    Files.writeString(folder.resolve("plan.json"), shell.ok("export --unfinished"));
    assertThat(shell.ok("check plan.json")).contains("1 task");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          github      | [{'number': 1, 'title': 'Bake'}]
          markdown    | # Bread~tasks:~- [ ] Bake
          taskboard   | # Bread~tasks:~  - id: a~    title: Bake
          taskboard   | ---~- id: a~  title: Bake
          backlog     | ---~id: task-1~title: Bake~status: To Do~created_date: today~---~Well.
          ralph       | {'userStories': [{'id': 'a', 'title': 'Bake', 'passes': false}]}
          beads       | {'id': 'a', 'title': 'Bake', 'issue_type': 'task'}
          task-master | {'tasks': [{'id': 1, 'title': 'Bake', 'subtasks': []}]}
          """)
  void standardInputMayHaveAnyFormat(String format, String text) {
    Shell shell = new Shell(folder).typing(text.replace('~', '\n').replace('\'', '"'));
    assertThat(shell.json("import -")).containsEntry("format", format);
    assertThat(shell.json("import -")).containsEntry("added", List.of());
    assertThat(shell.ok("export")).contains("Bake").doesNotContain("taskboard-import");
  }

  @Test
  void emptyStandardInputIsRefusedByName() {
    assertThat(new Shell(folder).run("import -").err())
        .contains("Cannot import standard input: it is empty.");
  }

  @Test
  void theReportSaysHowWideThePlanIs() {
    Shell shell = new Shell(folder).typing("- [ ] Mix\n- [ ] Bake\n");
    assertThat(shell.json("import - --dry-run --parallel")).containsEntry("width", 2.0);
    assertThat(shell.ok("import -")).contains("1.0 wide: 2 tasks to do", "taskboard plan FILE");
  }
}
