package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
  @TempDir Path folder;

  @Test
  void withoutABoardTheErrorNamesTheSetting() {
    new Shell(folder).run("serve").assertRefused(64, "TASKS_FILE", "taskboard init");
  }

  @Test
  void aMistypedPathIsAnErrorAndMakesNoBoard() {
    new Shell(folder).run("list --tasks absent.json").assertRefused(1, "TASKS_FILE", "absent.json");
    new Shell(folder)
        .run("list --state absent.json")
        .assertRefused(1, "STATE_FILE", "TASKS_FILE", "absent.json");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aBadFileIsPutDownToItsSetting() throws IOException {
    Shell.withTasks(folder, "{\"tasks\": [").run("list").assertRefused(1, "TASKS_FILE");
    Files.writeString(folder.resolve("foreign.json"), "{\"name\": \"other\"}");
    Shell.withTasks(folder, Shell.TASKS)
        .run("list --state foreign.json")
        .assertRefused(1, "STATE_FILE");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--lease-seconds 90 claim parser", "claim parser --lease-seconds=90"})
  void aFlagWinsOverItsVariableBeforeOrAfterTheCommand(String line) throws IOException {
    Shell shell = Shell.withTasks(folder, Shell.TASKS);
    shell.variables.put("LEASE_SECONDS", "not even a number");
    shell.variables.put("TASKBOARD_AGENT", "from-variable");
    assertThat(shell.ok(line + " --agent from-flag")).contains("for from-flag: 1m 30s left");
  }

  @Test
  void handedDownVariablesLeadToTheBoard() throws IOException {
    Shell shell = withHandedDownBoard();

    assertThat(shell.ok("claim parser --agent a")).contains("1m 30s left");
    assertThat(folder.resolve("handed.json")).content().contains("parser");
  }

  @Test
  void theBareLeaseWinsOverTheHandedDownOne() throws IOException {
    Shell shell = withHandedDownBoard();
    shell.variables.put("LEASE_SECONDS", "150");

    assertThat(shell.ok("claim parser --agent a")).contains("2m 30s left");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anotherTasksFileDoesNotGetTheHandedDownState(boolean byFlag) throws IOException {
    Shell shell = withHandedDownBoard();
    Files.writeString(folder.resolve("own.json"), Shell.TASKS);
    shell.variables.put("TASKS_FILE", byFlag ? "" : "own.json");

    shell.ok("claim parser --agent a" + (byFlag ? " --tasks own.json" : ""));

    assertThat(folder.resolve("own.json.state.json")).exists();
    assertThat(folder.resolve("handed.json")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anotherStateDoesNotGetTheHandedDownTasksFile(boolean byFlag) throws IOException {
    Shell shell = withHandedDownBoard();
    shell.variables.put("STATE_FILE", byFlag ? "" : "own.json");

    assertThat(shell.ok("init" + (byFlag ? " --state own.json" : "")))
        .contains("own.json")
        .doesNotContain("tasks.json");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"TASKBOARD_TASKS_FILE", "TASKBOARD_STATE_FILE", "TASKBOARD_LEASE_SECONDS"})
  void aBadHandedDownVariableIsNamed(String name) throws IOException {
    Shell shell = withHandedDownBoard();
    shell.variables.put(name, "absent/file");

    assertThat(shell.run("list").err()).hasLineCount(1).contains(name);
  }

  private Shell withHandedDownBoard() throws IOException {
    Files.writeString(folder.resolve("tasks.json"), Shell.TASKS);
    Shell shell = new Shell(folder);
    shell.variables.put("TASKBOARD_TASKS_FILE", "tasks.json");
    shell.variables.put("TASKBOARD_STATE_FILE", "handed.json");
    shell.variables.put("TASKBOARD_LEASE_SECONDS", "90");
    return shell;
  }

  @Test
  void readOnlyRefusesChangesUnlessTheFlagLiftsIt() throws IOException {
    Shell shell = Shell.withTasks(folder, Shell.TASKS);
    shell.ok("list");
    shell.variables.put("TASKBOARD_READ_ONLY", "1");
    shell.run("claim parser --agent a").assertRefused(1, "READ_ONLY");
    shell.ok("claim parser --agent a --read-only=false");
    shell.variables.put("TASKBOARD_READ_ONLY", "maybe");
    shell.run("list").assertRefused(64, "TASKBOARD_READ_ONLY");
  }

  @Test
  void initPrintsEachClientsConfigurationAndKeepsAnExistingBoard() {
    Shell shell = new Shell(folder);
    assertThat(shell.ok("init"))
        .contains(
            "claude mcp add",
            "[mcp_servers.taskboard]",
            "mcpServers",
            "opencode.json",
            folder.resolve(".taskboard/state.json").toString());
    shell.ok("add First");
    assertThat(shell.ok("init")).contains("with 1 task.");
  }

  @Test
  void theBoardIsFoundFromBelowAndFromALinkedWorktreeAndDirtiesNeither() throws Exception {
    Path main = Git.repository(folder.resolve("main"));
    Git.run(main, "worktree", "add", "--quiet", "../linked");
    Path deep = Files.createDirectories(folder.resolve("linked/src/deep"));
    new Shell(deep).ok("init");
    new Shell(deep).ok("add Shared");

    assertThat(new Shell(Files.createDirectory(main.resolve("sub"))).ok("list")).contains("Shared");
    assertThat(main.resolve(".taskboard")).isDirectory();
    assertThat(Git.run(main, "status", "--porcelain")).isEmpty();
  }

  @Test
  void theProjectFolderIsTheParentOfTheBoardFolder() throws IOException {
    Shell shell = new Shell(folder);
    shell.ok("init");
    shell.ok("add Build");
    shell.ok("claim T1 --agent a");
    Files.writeString(folder.resolve("out.txt"), "built");
    shell.ok(
        "complete T1 --agent a --summary Built --artifact out.txt --state .taskboard/state.json");
    assertThat(shell.ok("show T1")).contains("  out.txt  5 bytes");
  }

  @Test
  void aTasksFileInTheBoardFolderFeedsThatSameBoard() throws IOException {
    Shell shell = new Shell(folder);
    shell.ok("init");
    Files.writeString(folder.resolve(".taskboard/tasks.json"), Shell.TASKS);
    shell.ok("claim parser --agent a");
    assertThat(shell.json("status parser --tasks .taskboard/tasks.json"))
        .containsEntry("claimed_by", "a");
  }

  @Test
  void checkExitsOneOnAWarning() throws IOException {
    assertThat(Shell.withTasks(folder, Shell.TASKS).ok("check"))
        .isEqualTo("3 tasks, 0 warnings.\n");
    Shell.Result result =
        Shell.withTasks(folder, "[{\"id\": \"a\", \"title\": \"A\", \"depends_on\": [\"ghost\"]}]")
            .run("check tasks.json");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).contains("ghost", "1 task, 1 warning.");
    assertThat(folder.resolve("tasks.json.state.json")).doesNotExist();
  }
}
