package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TypedWordsTest {
  @TempDir Path folder;

  @Test
  void aCommentMayStartWithADashAndASpace() {
    Shell shell = Shell.withEmptyBoard(folder);
    shell.ok("add Dig --id a");
    shell.ok("comment a", "- found a stone");
    assertThat(shell.ok("events --json")).contains("\"- found a stone\"");
  }

  @Test
  void aMistypedOptionIsStillRefused() {
    Shell.withEmptyBoard(folder).run("add --revew", "- Dig").assertRefused(64, "--revew");
  }

  @Test
  void aTildeInASettingIsTheHomeFolder() throws IOException {
    Path home = Files.createDirectory(folder.resolve("home"));
    Files.writeString(home.resolve("tasks.json"), Shell.TASKS);
    Shell shell = new Shell(folder);
    shell.variables.putAll(Map.of("HOME", home.toString(), "TASKS_FILE", "~/tasks.json"));
    shell.ok("claim parser --agent a --state ~/state.json");
    assertThat(home.resolve("state.json")).exists();
  }

  @Test
  void addReadsWordsAndListsAsAFileDoes() {
    Shell shell = Shell.withEmptyBoard(folder);
    shell
        .typing(
            "[{\"id\":1.10,\"title\":\"A\"},{\"id\":\"x,y\",\"title\":\"B\"},{\"title\":\"C\"}]")
        .ok("add --file -");
    shell.ok(
        "add Sow --id d --priority high --depends-on x,y --depends-on 1.10,T1 --path",
        "src/a, src/b");
    assertThat(shell.ok("snapshot").replaceAll("\\s", ""))
        .contains(
            "\"priority\":2,\"depends_on\":[\"x,y\",\"1.10\",\"T1\"],\"paths\":[\"src/a\",\"src/b\"]");
  }

  @Test
  void addReadsYamlByItsExtension() throws IOException {
    Files.writeString(folder.resolve("plan.yml"), "tasks:\n  - title: Dig\n");
    assertThat(Shell.withEmptyBoard(folder).ok("add --file plan.yml")).contains("Added T1  Dig");
  }
}
