package dev.agentlaunchpad.board.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class QueryCommandsTest {
  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void openBoard() throws IOException {
    shell = Shell.withTasks(folder, Shell.TASKS);
  }

  @Test
  void listAlignsTheReadyTasks() {
    assertThat(shell.ok("list"))
        .isEqualTo(
            """
        ID      PRI  SHARES  TITLE
        parser    1      80  Write the parser
        lexer     2       5  Write the lexer
        """);
  }

  @Test
  void listAllShowsHoldersTimeLeftAndWhatIsAwaited() {
    shell.ok("claim parser --agent agent-1");
    assertThat(shell.ok("list --all"))
        .containsPattern("parser .* claimed +agent-1 .* (30m|29m \\d+s) left")
        .containsPattern("docs .* waits for parser");
    assertThat(shell.ok("list")).doesNotContain("parser");
    assertThat(shell.ok("list --agent agent-1")).contains("parser");
  }

  @Test
  void statusShowsProgressWorkAndWhatNeedsAPerson() {
    shell.ok("block parser --agent agent-1 --reason", "No grammar yet");
    shell.ok("claim lexer --agent agent-2");
    assertThat(shell.ok("status"))
        .contains(
            "0 of 3 tasks done, 0 of 105 shares",
            "agent-2  lexer",
            "Needs a person",
            "No grammar yet",
            "behind parser (blocked): docs");
  }

  @Test
  void nextNamesTheBestTaskWithoutClaimingIt() {
    assertThat(shell.ok("next")).startsWith("parser  Write the parser");
    assertThat(shell.json("status parser")).containsEntry("status", "open");
  }

  @Test
  void searchPagesAndIgnoresTheAgentVariable() {
    shell.variables.put("TASKBOARD_AGENT", "agent-1");
    assertThat(shell.ok("search write --limit 1"))
        .contains("lexer", "--cursor")
        .doesNotContain("parser");
    Object cursor = shell.json("search write --limit 1").get("next_cursor");
    assertThat(shell.ok("search write --cursor " + cursor))
        .contains("parser")
        .doesNotContain("lexer");
    assertThat(shell.ok("search --agent agent-1")).isEqualTo("No task matches.\n");
  }

  @Test
  void boardPutsEachTaskInItsColumn() {
    shell.ok("claim parser --agent agent-1");
    List<String> lines = shell.ok("board --limit 1").lines().toList();
    assertThat(lines.get(0)).matches("BACKLOG 2 +│ IN PROGRESS 1 +│ REVIEW 0 +│ DONE 0");
    assertThat(lines.get(2)).matches("lexer P2 +│ parser P1 +│ +│");
    assertThat(lines.get(lines.size() - 1)).startsWith("and 1 more");
  }

  @Test
  void sharesTotalWhatEachAgentEarned() {
    shell.ok("claim parser --agent agent-1");
    shell.ok("submit parser --agent agent-1 --commit " + Shell.COMMIT);
    assertThat(shell.ok("shares"))
        .containsPattern("agent-1 +1 +80")
        .endsWith("80 of 105 shares earned.\n");
    assertThat(shell.json("shares")).containsEntry("earned_shares", 80.0);
  }

  @Test
  void transitionsNarrowToOneTask() {
    assertThat(shell.ok("transitions")).contains("approve");
    assertThat(shell.ok("transitions parser"))
        .containsPattern("open +claim +claimed")
        .doesNotContain("approve");
  }

  @Test
  void eventsAreJsonLinesAcrossPages() {
    String plan =
        IntStream.range(0, 1200)
            .mapToObj(i -> "{\"title\": \"t\"}")
            .collect(Collectors.joining(",", "[", "]"));
    shell.typing(plan).ok("add --file -");
    assertThat(
            shell
                .ok("events --json --type added")
                .lines()
                .map(line -> Shell.parse(line).get("task_id")))
        .hasSize(1200)
        .doesNotHaveDuplicates();
    assertThat(shell.ok("events --tail 2")).hasLineCount(2).contains("T1199", "T1200");
  }

  @Test
  void followPrintsThePastAndThenWhatHappens() throws IOException {
    shell.ok("claim parser --agent agent-1");
    PipedInputStream printed = new PipedInputStream();
    OutputStream pipe = new PipedOutputStream(printed);
    CompletableFuture<Shell.Result> follower =
        CompletableFuture.supplyAsync(
            () -> shell.runInto(pipe, "events parser --follow --limit 2"));
    BufferedReader lines = new BufferedReader(new InputStreamReader(printed, UTF_8));
    assertThat(lines.readLine()).contains("claimed");
    shell.ok("release parser --agent agent-1");
    assertThat(lines.readLine()).contains("released");
    assertThat(follower.join().status()).isZero();
  }
}
