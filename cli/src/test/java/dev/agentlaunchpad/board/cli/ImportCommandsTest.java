package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
}
