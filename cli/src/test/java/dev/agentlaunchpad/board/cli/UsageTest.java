package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.cli.command.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class UsageTest {
  @TempDir Path folder;

  static Stream<String> commands() {
    return new Commands().all().stream().map(Command::name);
  }

  @ParameterizedTest
  @MethodSource("commands")
  void everyCommandHasHelpWithAnExampleAndNeedsNoBoardForIt(String name) {
    assertThat(new Shell(folder).ok(name + " --help"))
        .startsWith("Usage: taskboard " + name)
        .contains("Examples:\n  taskboard ", "taskboard help --all")
        .doesNotContain("--hop-limit");
    assertThat(new Shell(folder).ok("help --all")).contains("\n  " + name + " ");
  }

  @ParameterizedTest
  @MethodSource("commands")
  void theManualCoversEveryCommand(String name) throws IOException {
    assertThat(Files.readString(Path.of("../docs/commands.md")))
        .containsPattern("`" + name + "[ `]");
  }

  @Test
  void everydayHelpFitsOneScreen() {
    String help = new Shell(folder).ok("--help");
    assertThat(help).contains("\n  run ", "taskboard help --all").doesNotContain("inspect-state");
    assertThat(help.lines()).hasSizeLessThanOrEqualTo(24).allMatch(line -> line.length() <= 80);
  }

  @Test
  void fullHelpHasTheOptionsOfEveryCommand() {
    assertThat(new Shell(folder).ok("help --all")).contains("--hop-limit", "TASKS_FILE");
  }

  @Test
  void helpIsAlsoAWord() {
    assertThat(new Shell(folder).ok("help claim")).startsWith("Usage: taskboard claim");
  }

  @Test
  void noCommandPrintsTheHelpAsAnError() {
    Shell.Result result = new Shell(folder).run("");
    assertThat(result.status()).isEqualTo(64);
    assertThat(result.err()).startsWith("Usage: taskboard");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      lsit                            | Did you mean list
      --json lsit                     | Unknown command
      list --everything               | --everything
      list extra                      | Unexpected argument
      show                            | ID
      claim parser                    | TASKBOARD_AGENT (--agent)
      claim parser --agent a --wait   | do not go together
      submit parser --agent a         | --commit
      claim parser --agent a --kind k | do not go together
      claim --agent a --gate merge    | --gate must be one of check
      approve parser --agent a --gate merge | --gate must be one of check
      policy --gate land,merge        | --gate must be one of check
      policy --gate=                  | --no-gates
      policy --gate land --no-gates   | do not go together
      split parser --agent a          | TITLE
      revoke parser                   | --reason
      redo parser                     | --reason
      init --write vim                | one of claude
      init --tools wroker             | --tools
      search --status finished        | one of open
      graph --format png              | tree, mermaid, dot
      serve --tools wroker            | TASKBOARD_TOOLS
      serve --keep-alive=soon         | --keep-alive
      list --lease-seconds 0          | LEASE_SECONDS
      list --lease-seconds -1         | LEASE_SECONDS
      list --lease-seconds NaN        | LEASE_SECONDS
      list --allow-root absent        | --allow-root
      list --tasks=                   | TASKS_FILE
      work --agent a                  | COMMAND
      """)
  void wrongUsageIsOneLineThatNamesTheCause(String line, String cause) throws IOException {
    Shell.withTasks(folder, Shell.TASKS).run(line).assertRefused(64, cause);
    assertThat(folder.resolve("tasks.json.state.json")).doesNotExist();
  }

  @Test
  void anArgumentIsNeverReadAsAFileOrATemplate() throws IOException {
    Path file = Files.writeString(folder.resolve("words"), "expanded");
    Shell shell = Shell.withEmptyBoard(folder);
    assertThat(shell.ok("add", "@" + file)).contains("@" + file);
    assertThat(shell.ok("add", "${user.home} \"quoted\" 100%"))
        .contains("${user.home} \"quoted\" 100%");
    assertThat(shell.ok("add -- --help")).isEqualTo("Added T3  --help\n");
  }

  @Test
  void anOptionsValueIsNotTakenForTheCommand() throws IOException {
    Shell shell = Shell.withTasks(folder, Shell.TASKS);
    assertThat(shell.json("--agent list claim parser")).containsEntry("agent_id", "list");
    assertThat(shell.ok("--format dot graph")).startsWith("digraph");
  }

  @Test
  void completionKnowsCommandsAndTheirOptions() {
    assertThat(new Shell(folder).ok("completion bash"))
        .contains("_picocli_taskboard_agents_register", "--keep-alive", "complete -F");
  }
}
