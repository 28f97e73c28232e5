package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class RunCommandsTest {
  private static final String WRITE = "touch $TASKBOARD_TASK_ID";

  @TempDir Path folder;
  private Path project;
  private Shell shell;

  @BeforeEach
  void prepare() throws Exception {
    project = Git.repository(folder.resolve("project"));
    shell = new Shell(project);
    shell.variables.putAll(Map.of("PATH", System.getenv("PATH"), "HOME", folder.toString()));
    shell.ok("init");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          run -- true                               | --no-check
          run --no-check                            | --with
          run --no-check --check true -- true       | do not go together
          run --no-check --with cursor              | claude, codex, gemini, opencode
          run --no-check -- ./absent                | ./absent
          run --no-check --timeout soon -- true     | --timeout
          run --no-check --budget 0 -- true         | --budget
          run --check true --checks 0 -- true       | --checks
          run --check true --check-retries -1 -- true | --check-retries
          run --no-check --env PORT -- true         | --env
          run --no-check --protect ../x -- true     | inside the project
          """)
  void wrongUsageNamesTheFix(String line, String fix) {
    shell.run(line).assertRefused(64, fix);
  }

  @Test
  void aFailingTargetIsRefusedAfterTheOutputOfItsCheck() {
    Shell.Result result = shell.run("run --check", "seq 2; false", "--", "true");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err())
        .contains("status 1.\n  1\n  2\ntaskboard: ")
        .contains("--allow-failing-target")
        .hasLineCount(4);
  }

  @Test
  void aRunThatEndsBesideReadyTasksSaysWhy() {
    shell.ok("add Paint --capability design");
    assertThat(run("", WRITE).out()).containsPattern("capability.*: T1");
  }

  @Test
  void withJsonEachLineIsAnEventAndTheLastIsTheReport() {
    shell.ok("add Parse");
    List<Map<String, Object>> lines =
        run(" --json", WRITE).out().lines().map(Shell::parse).toList();
    assertThat(lines)
        .extracting(line -> line.get("event"))
        .containsSubsequence("claimed", "landed", "report");
    assertThat(lines.get(lines.size() - 1)).containsEntry("unfinished", 0.0);
  }

  @Test
  void aRunThatLeavesWorkExits1AndSaysWhoNeedsAPerson() {
    shell.ok("add Parse");
    Shell.Result result = run(" --attempts 1", "echo no grammar; exit 2");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out())
        .containsSubsequence("Needs a person", "unblock ID", "Sent back", "no grammar");
  }

  @Test
  void onATerminalAJobsLineShowsItsTaskWithEscapes() {
    shell.ok("add", "Parse \033[2J");
    shell.onTerminal(80);
    assertThat(run("", "sleep 1; " + WRITE).out())
        .containsPattern("job-1.* T1  Parse \\\\u001b")
        .contains("queue")
        .doesNotContain("\033[2J");
  }

  @Test
  void rootsOfTheOperatorsDoNotShutOutTheWorkspaces() {
    shell.ok("add Parse --repository .");
    assertThat(run(" --allow-root .", WRITE).status()).isZero();
  }

  @Test
  void theReportAddsUpKnownCostsAndCountsTheUnknown() {
    shell
        .typing(
            "[{\"id\": \"all\", \"title\": \"All\"}, {\"id\": \"a\", \"title\": \"A\", \"parent\": \"all\"}, {\"id\": \"b\", \"title\": \"B\", \"parent\": \"all\"}]")
        .ok("add --file -");
    run(
        "",
        WRITE
            + "; [ $TASKBOARD_TASK_ID = b ] || echo '{\"usage\": {\"cost_usd\": 1.5}}' >$TASKBOARD_RESULT");
    assertThat(shell.ok("report"))
        .containsPattern("a +1 attempt .* \\$1.50\n")
        .containsPattern("b +1 attempt .* cost unknown\n")
        .containsPattern("all +2 attempts .* \\$1.50 \\+ 1 unknown\n");
  }

  @Test
  void theReportFollowsTheCriticalPathThroughAParent() {
    shell
        .typing(
            """
            [{"id": "a", "title": "A"}, {"id": "all", "title": "All", "depends_on": ["a"]},
             {"id": "b", "title": "B", "parent": "all"}, {"id": "c", "title": "C", "depends_on": ["all"]}]
            """)
        .ok("add --file -");
    run("", WRITE);
    assertThat(shell.ok("report"))
        .containsPattern("Critical path: .* through a, b, c\n.*% attempts");
    assertThat(Shell.parse(shell.ok("report --json")))
        .containsKeys("checks", "flaky", "critical_path");
  }

  @Test
  void workThatHasSteppedAsideSaysWhyUntilItIsRejected() throws Exception {
    shell.ok("add Parse");
    Files.writeString(project.resolve("T1"), "mine");
    CompletableFuture<Shell.Result> running =
        CompletableFuture.supplyAsync(() -> run(" --attempts 1", WRITE));
    while (!shell.ok("status T1").contains("waits to land")) {
      Thread.sleep(25);
    }
    shell.ok("reject T1 --agent ann --note Mine");

    assertThat(running.get().status()).isEqualTo(1);
    assertThat(project.resolve("T1")).hasContent("mine");
  }

  @Test
  void theReportLeavesOutWhatCameBeforeItsStart() {
    shell.ok("add Parse");
    run("", WRITE);
    assertThat(shell.ok("report --since 1h")).contains("Landed");
    assertThat(shell.ok("report --since 2999-01-01T00:00Z")).doesNotContain("Landed");
  }

  @Test
  void logsHasTheWholeOutputOfAttemptAndCheck() {
    shell.ok("add Parse");
    shell.ok("run --check", "echo checked", "--", "sh", "-c", "echo first; seq 9999; " + WRITE);
    assertThat(shell.ok("logs T1"))
        .containsSubsequence("attempt by", "first", "9999", "land by", "checked");
  }

  @Test
  void logsFollowsATaskUntilItIsDone() throws Exception {
    shell.ok("add Parse");
    CompletableFuture<String> followed =
        CompletableFuture.supplyAsync(() -> shell.ok("logs T1 --follow"));
    shell.ok(
        "run --check",
        "echo checked",
        "--",
        "sh",
        "-c",
        "echo first; sleep 0.5; echo second; " + WRITE);
    assertThat(followed.get()).containsSubsequence("first", "second", "land by", "checked");
  }

  @Test
  void awayFromTheRepositoryLogsHasTheEndsThatTheBoardKeeps() throws Exception {
    shell.ok("add Parse");
    run("", "echo last words; " + WRITE);
    Files.move(project.resolve(".git"), folder.resolve("gone"));
    Shell.Result result =
        new Shell(folder)
            .run("logs T1 --state", project.resolve(".taskboard/state.json").toString());
    assertThat(result.out()).contains("last words");
    assertThat(result.err()).contains("not here");
  }

  @Test
  void diffPrintsAPatchThatCannotSteerATerminal() {
    shell.ok("add Parse");
    run("", "printf 'a\\tb \\n\\033[2J\\n' >new");
    assertThat(shell.ok("diff T1"))
        .startsWith("diff --git a/new b/new\n")
        .endsWith("+++ b/new\n@@ -0,0 +1,2 @@\n+a\tb \n+\\u001b[2J\n");
    assertThat(shell.ok("diff T1 --json")).contains("\"stage\":\"landed\"", "\"path\":\"new\"");
  }

  @Test
  void showAddsUpTheCostOfAllAttempts() {
    shell.ok("add Parse");
    run(" --attempts 2", "echo '{\"usage\": {\"cost_usd\": 1.5}}' >$TASKBOARD_RESULT; exit 1");
    assertThat(shell.ok("show T1")).containsPattern("Cost +\\$3.00\n");
  }

  @Test
  void showNamesTheBranchOfSavedWork() {
    shell.ok("add Parse");
    run(" --attempts 1", WRITE + "; exit 1");
    assertThat(shell.ok("show T1")).containsPattern("Branch +taskboard-task/t1-");
  }

  @Test
  void cleanSaysWhatItRemovedAndWhatItKept() {
    shell.ok("add Parse");
    run(" --attempts 1", WRITE + "; exit 1");
    assertThat(shell.ok("clean"))
        .containsPattern("Removed .*job-1")
        .containsPattern("Kept +taskboard-task/t1-.*: T1 is not finished");
  }

  private Shell.Result run(String options, String agent) {
    return shell.run("run --no-check" + options + " -- sh -c", agent);
  }
}
