package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code work} makes of a program. {@code WorkIT} has what takes a process of its own. */
@Timeout(120)
class WorkTest {
  @TempDir Path folder;
  private Path project;
  private Shell shell;

  @BeforeEach
  void prepare() throws Exception {
    project = Git.repository(folder.resolve("project"));
    shell = new Shell(project);
    shell.variables.put("PATH", System.getenv("PATH"));
    shell.ok("init");
  }

  @Test
  void aTaskThatFailsGoesBehindTheOthers() {
    shell.ok("add Doomed --priority 1 --max-attempts 2");
    shell.ok("add Fine --priority 2");
    assertThat(work("", "printf '%s ' $TASKBOARD_TASK_ID; [ $TASKBOARD_TASK_ID = T2 ]"))
        .isEqualTo("T1 T2 T1 ");
  }

  @ParameterizedTest
  @CsvSource({"'', 10, blocked", "' --max-attempts 11', 11, failed"})
  void tenSetbacksBlockATaskThatHasNoLimitOfItsOwn(String limit, int attempts, String status) {
    shell.ok("add Doomed" + limit);
    for (int i = 0; i < 9; i++) {
      shell.ok("claim T1 --agent other");
      shell.ok("fail T1 --agent other --reason No");
    }
    // The last line keeps a worker that never gives up from hanging the test.
    work("", "echo >>runs; echo Broken; [ $(wc -l <runs) -gt 2 ]");

    assertThat(shell.ok("events T1 --type failed --json")).hasLineCount(attempts);
    assertThat(shell.json("status T1")).containsEntry("status", status);
    assertThat(shell.ok("show T1")).contains("Broken");
  }

  @Test
  void whatAProgramSendsToTheBoardItselfIsMasked() throws Exception {
    shell.variables.put("API_TOKEN", "hunter2-\"x");
    shell.variables.put("DB_PASSWORD", "postgres");
    shell.ok("add Upgrade --id postgres-17");
    work("", "env >seen");
    // Some clients hold back from their MCP servers all variables but the board's.
    Shell program = new Shell(project);
    Files.readAllLines(project.resolve("seen")).stream()
        .filter(line -> line.startsWith("TASKBOARD_"))
        .forEach(line -> program.variables.put(line.split("=", 2)[0], line.split("=", 2)[1]));
    String secret = "Saw hunter2-\"x there";

    program.ok("add --id postgres-18", secret);
    program.ok("claim postgres-18");
    program.ok("comment postgres-18", secret);
    program.ok("split postgres-18", secret);
    program.ok("add Other --id other");
    program.ok("claim other");
    program.ok("complete other --evidence", secret, "--summary", secret);
    program
        .typing(
            """
            {"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25"}}
            {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"comment","arguments":{"task_id":"postgres-17","text":"By tool: hunter2-\\"x"}}}
            """)
        .ok("serve --tools worker");

    assertThat(shell.ok("events --json") + shell.ok("show other") + shell.ok("list --json"))
        .contains("Saw *** there", "By tool: ***")
        .doesNotContain("hunter2");
    assertThat(program.variables.toString()).doesNotContain("hunter2");
  }

  @Test
  void aFailureKeepsTheEndOfStdoutToo() {
    shell.ok("add Doomed --max-attempts 1");
    work("", "echo 3 tests failed; exit 1");
    assertThat(shell.ok("show T1")).contains("3 tests failed");
  }

  @Test
  void aHungProgramFailsAtTheTimeout() {
    shell.ok("add Slow --max-attempts 1");
    work(" --timeout 0.3", "sleep 600");
    assertThat(shell.ok("show T1")).contains("failed", "time limit of 0.3s");
  }

  @Test
  void exit75CostsNoAttempt() {
    shell.ok("add Flaky --max-attempts 1");
    Shell.Result result =
        shell.run(
            "work --agent a --drain -- sh -c", "[ -e ../once ] || { touch ../once; exit 75; }");
    assertThat(result.err()).contains("Pausing for 5s", "Released T1");
    assertThat(shell.json("status T1")).containsEntry("status", "submitted");
  }

  @Test
  void theProgramAnswersItsPromptInTheResultFile() {
    shell.ok("add Prove --criterion Tested");
    work(
        "",
        "grep -q 'c1: Tested' $TASKBOARD_PROMPT && echo '{\"summary\": \"Proved\", \"evidence\": [{\"criterion\": \"c1\", \"value\": \"Ran it\"}]}' >$TASKBOARD_RESULT");
    assertThat(shell.ok("show T1")).contains("submitted", "Proved", "Ran it");
  }

  @Test
  void everyRunOfTheProgramIsLogged() {
    shell.ok("add Plain");
    work("", "true");
    assertThat(shell.ok("events T1 --json").lines().map(line -> Shell.parse(line).get("type")))
        .containsExactly("added", "claimed", "ran", "submitted");
  }

  @Test
  void theProgramGetsTheBoardUnderOurOwnNames() throws Exception {
    Files.writeString(project.resolve("tasks.json"), "{\"tasks\": []}");
    String settings = " --tasks tasks.json --state board.json --lease-seconds 90";
    shell.ok("add One --tasks tasks.json --state board.json");

    work(settings, "env >seen");

    assertThat(Files.readAllLines(project.resolve("seen")))
        .contains(
            "TASKBOARD_TASKS_FILE=" + project.resolve("tasks.json"),
            "TASKBOARD_STATE_FILE=" + project.resolve("board.json"),
            "TASKBOARD_LEASE_SECONDS=90")
        .noneMatch(line -> line.matches("(TASKS_FILE|STATE_FILE|LEASE_SECONDS)=.*"));
  }

  @Test
  void changesLeftInATasksRepositoryAreCommittedWithoutTheBoard() throws Exception {
    shell.variables.put("STATE_FILE", "board.json");
    shell.ok("init");
    shell.ok("add One --repository .");
    shell.ok("add Two --repository .");
    work("", "touch $TASKBOARD_TASK_ID");
    String commit = (String) shell.json("status T2").get("commit_hash");
    assertThat(Git.run(project, "ls-tree", "--name-only", commit)).isEqualTo("T1\nT2");
  }

  @Test
  void changesOfAFailedAttemptAreStashedSoThatTheNextTaskIsTaken() throws Exception {
    shell.variables.put("STATE_FILE", "board.json");
    shell.ok("init");
    shell.ok("add One --repository . --max-attempts 1");
    shell.ok("add Two --repository .");
    work("", "echo work >$TASKBOARD_TASK_ID; [ $TASKBOARD_TASK_ID = T2 ]");
    assertThat(Git.run(project, "ls-tree", "--name-only", "HEAD")).isEqualTo("T2");
    assertThat(Git.run(project, "stash", "list")).endsWith("taskboard: unfinished T1");
    assertThat(Git.run(project, "ls-tree", "--name-only", "stash")).isEqualTo("T1");
    assertThat(shell.json("status T2")).containsEntry("status", "submitted");
  }

  @Test
  void aRetryHandsInTheCommitOfAnAttemptThatWasRefused() throws Exception {
    shell.ok("policy --gate land");
    shell.ok("add One --repository . --criterion Fast --max-attempts 2");
    String evidence = "{\"evidence\": {\"criterion\": \"c1\", \"value\": \"Timed\"}}";
    String script = "[ ! -e one ] || echo '" + evidence + "' >$TASKBOARD_RESULT; touch one";
    // Work at a gate keeps a worker from being drained.
    Thread lander =
        new Thread(
            () -> {
              shell.ok("events T1 --follow --limit 1 --type review_requested");
              shell.ok("approve T1 --gate land --agent ci");
            });
    lander.setDaemon(true);
    lander.start();
    work("", script);
    assertThat(shell.json("status T1"))
        .containsEntry("commit_hash", Git.run(project, "rev-parse", "HEAD"));
  }

  @ParameterizedTest
  @CsvSource({
    "exit 0, approved",
    "echo Too slow; exit 1, rejected",
    "[ -e once ] || { touch once; exit 2; }, released"
  })
  void atAGateTheExitStatusIsTheVerdict(String script, String event) {
    shell.ok("add Parse --review");
    shell.ok("claim T1 --agent author");
    shell.ok("complete T1 --agent author --summary Done");
    // A rejected task could come to the gate again, so the worker is drained only once it is gone.
    Thread canceller =
        new Thread(
            () -> {
              shell.ok("events T1 --follow --limit 1 --type " + event);
              shell.run("cancel T1");
            });
    canceller.start();
    work(" --gate review", script);
    assertThat(shell.ok("events T1 --type " + event))
        .contains("by agent-1")
        .containsPattern(event.equals("rejected") ? "Too slow" : "status [02]");
  }

  private String work(String options, String script) {
    return shell.ok("work --agent agent-1 --drain" + options + " -- sh -c", script);
  }
}
