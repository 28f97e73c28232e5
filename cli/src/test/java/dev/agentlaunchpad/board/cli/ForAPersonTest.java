package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where a person is told, or asked for, less than a program. */
class ForAPersonTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      claim parser --agent b   | Pick another task, or wait for the lease to run out.
      claim docs --agent b     | Pick a ready task instead.
      release parser --agent b | Stop working on it and pick another task.
      """)
  void adviceForAnAgentIsOnlyInTheJson(String line, String advice) throws IOException {
    Shell shell = Shell.withTasks(folder, Shell.TASKS);
    shell.ok("claim parser --agent a");
    assertThat(shell.run(line).err()).contains(". [").doesNotContain(advice);
    assertThat(shell.run(line + " --json").out()).contains(". " + advice + "\"}");
  }

  @Test
  void aRefusalNamesTheSettingsAndNotTheBuilder() {
    new Shell(folder)
        .run("list --state absent.json")
        .assertRefused(
            1, "taskboard: There is no board", "(STATE_FILE, --state)", "(TASKS_FILE, --tasks)");
  }

  @Test
  void aUsersTextIsNeverTakenForASetting() throws IOException {
    Shell.withTasks(folder, Shell.TASKS)
        .run("show (Builder.state)")
        .assertRefused(1, "(Builder.state)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"list", "list --all", "status", "show T1"})
  void sharesShowOnceTheyAreSet(String line) {
    Shell shell = Shell.withEmptyBoard(folder);
    shell.ok("add First");
    assertThat(shell.ok(line)).doesNotContainIgnoringCase("share");
    shell.ok("edit T1 --reward-shares 5");
    assertThat(shell.ok(line)).containsIgnoringCase("shares");
  }

  @Test
  void aReviewerAtATerminalIsGitsUser() throws Exception {
    Shell shell = withWorkInReview();
    shell.run("approve T1").assertRefused(64, "--agent");
    shell.onTerminal(80).ok("approve T1");
    assertThat(shell.ok("events --type approved --json")).contains("\"Ada Lovelace\"");
  }

  @Test
  void aGivenAgentWinsOverGitsUser() throws Exception {
    Shell shell = withWorkInReview().onTerminal(80);
    shell.variables.put("TASKBOARD_AGENT", "lead");
    shell.ok("approve T1");
    assertThat(shell.ok("events --type approved --json")).contains("\"lead\"");
  }

  @Test
  void aWorkerAtATerminalStillNamesItself() throws Exception {
    assertThat(withWorkInReview().onTerminal(80).run("claim").err())
        .contains("(--agent) is missing");
  }

  @Test
  void aTildeIsTheHomeFolderEvenBesideAFolderOfThatName() throws IOException {
    Files.writeString(Files.createDirectory(folder.resolve("~")).resolve("tasks.json"), "broken");
    Path home = Files.createDirectory(folder.resolve("home"));
    Files.writeString(home.resolve("tasks.json"), Shell.TASKS);
    Shell shell = new Shell(folder);
    shell.variables.put("HOME", home.toString());
    assertThat(shell.ok("list --tasks ~/tasks.json")).contains("parser");
  }

  private Shell withWorkInReview() throws Exception {
    Git.run(Git.repository(folder), "config", "user.name", "Ada Lovelace");
    Shell shell = Shell.withEmptyBoard(folder);
    shell.ok("add First --review");
    shell.ok("claim T1");
    shell.ok("complete T1 --summary Done");
    shell.variables.remove("TASKBOARD_AGENT");
    return shell;
  }
}
