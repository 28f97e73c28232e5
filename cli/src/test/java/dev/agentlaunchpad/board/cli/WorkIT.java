package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
@Tag("slow")
class WorkIT {
  /** Starts a grandchild, and records its id once it runs. */
  private static final String LINGER = "sleep 600 & echo $! >pid.new; mv pid.new pid; wait";

  @TempDir Path folder;
  private Path project;
  private Processes processes;
  private Shell shell;

  @BeforeEach
  void prepare() throws Exception {
    processes = new Processes(folder);
    project = Git.repository(folder.resolve("project"));
    shell = new Shell(project);
    shell.ok("init");
  }

  @AfterEach
  void endProcesses() {
    processes.close();
  }

  @Test
  void exitZeroCompletesWithTheNewHeadAndDrainEnds() throws Exception {
    shell.ok("add --repository . --id", "a; touch injected", "$(touch injected)");
    shell.ok("add Idle --id idle --depends-on", "a; touch injected");
    Shell.Result result =
        work("cat; echo \"$TASKBOARD_TASK_ID/${LC_ALL-unset}\"; [ \"$TASKBOARD_TASK_ID\" = idle ] || git commit -q --allow-empty -m Work")
            .finish();

    assertThat(result.status()).as(result.err()).isZero();
    List<String> lines = result.out().lines().toList();
    assertThat(Shell.parse(lines.get(0))).containsKeys("task", "brief");
    assertThat(lines.get(1)).isEqualTo("a; touch injected/unset");
    assertThat(shell.ok("status", "a; touch injected"))
        .contains(Git.run(project, "rev-parse", "HEAD"));
    assertThat(shell.json("status idle"))
        .containsEntry("status", "submitted")
        .containsEntry("commit_hash", null);
    assertThat(project.resolve("injected")).doesNotExist();
  }

  @Test
  void anotherStatusFailsWithTheEndOfStderr() throws Exception {
    shell.ok("add Doomed --max-attempts 2");
    Shell.Result result =
        work("echo beginning >&2; seq 30000 >&2; echo 'no such table' >&2; exit 3").finish();
    assertThat(result.status()).isZero();
    assertThat(result.err()).contains("beginning");
    assertThat(shell.ok("show T1"))
        .contains("failed", "2 of 2", "status 3", "no such table")
        .doesNotContain("beginning");
  }

  @Test
  void workThatTheBoardRefusesCostsAnAttempt() throws Exception {
    shell.ok("add Prove --max-attempts 1 --criterion Tested");
    assertThat(work("true").finish().status()).isZero();
    assertThat(shell.ok("show T1")).contains("failed", "EVIDENCE_MISSING");
  }

  @Test
  void aProgramThatCannotStartGivesTheTaskBack() throws Exception {
    shell.ok("add Parse");
    Shell.Result result = processes.script(project, "\"$0\" work --agent agent-1 -- ./absent");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("./absent could not be started. sh: ");
    assertThat(shell.ok("status T1")).contains("open, ready").doesNotContain("Attempts");
  }

  @Test
  void theLeaseIsRenewedWhileTheProgramRuns() throws Exception {
    shell.ok("add Slow --task-lease-seconds 6");
    Processes.Running worker = work("until [ -e ../finish ]; do sleep 0.1; done");
    shell.ok("events --follow --type renewed --limit 1");
    Files.createFile(folder.resolve("finish"));
    assertThat(worker.finish().status()).isZero();
    assertThat(shell.json("status T1")).containsEntry("status", "submitted");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void controlCReleasesTheTaskAtNoCost() throws Exception {
    shell.ok("add Slow");
    // As from a terminal: a process group of its own, with SIGINT at its default.
    Processes.Running worker =
        processes.start(
            project,
            "setsid",
            "env",
            "--default-signal=INT",
            Processes.LAUNCHER,
            "work",
            "--agent",
            "agent-1",
            "sh",
            "-c",
            "touch started; exec sleep 600");
    Processes.await(() -> Files.exists(project.resolve("started")));
    processes.script(folder, "kill -s INT -- -" + worker.process().pid());
    assertThat(worker.finish().status()).isEqualTo(130);
    assertThat(shell.ok("show T1")).contains("open, ready", "released").doesNotContain("Attempts");
  }

  @Test
  void sigtermStopsTheDescendantsAndReleases() throws Exception {
    shell.ok("add Slow");
    Processes.Running worker = work(LINGER);
    awaitGrandchild();
    worker.process().destroy();
    assertThat(worker.finish().err()).contains("Released T1");
    awaitEndOfGrandchild();
  }

  @Test
  void losingTheLeaseStopsTheProgramAndItsDescendants() throws Exception {
    shell.ok("add Slow");
    Processes.Running worker = work("trap '' TERM; " + LINGER);
    awaitGrandchild();
    shell.ok("cancel T1");
    Shell.Result result = worker.finish();
    assertThat(result.status()).isZero();
    assertThat(result.err()).contains("Lost the lease on T1");
    awaitEndOfGrandchild();
  }

  @Test
  void withoutDrainItWaitsForMoreUntilItIsStopped() throws Exception {
    Processes.Running worker =
        processes.start(project, Processes.LAUNCHER, "work", "--agent", "agent-1", "true");
    Processes.await(() -> Files.readString(worker.err()).contains("Waiting"));
    shell.ok("add Late");
    shell.ok("events --follow --type submitted --limit 1");
    worker.process().destroy();
    assertThat(worker.finish().status()).isEqualTo(143);
  }

  @Test
  void aReleaseFromAnotherShellStopsTheProgram() throws Exception {
    shell.ok("add Slow");
    Processes.Running worker = work("[ -e pid ] || { " + LINGER + "; }");
    awaitGrandchild();
    shell.ok("release T1 --agent agent-1");
    assertThat(worker.finish().status()).isZero();
    awaitEndOfGrandchild();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void killingTheWorkerEndsEvenADetachedDescendant() throws Exception {
    shell.ok("add Slow");
    Processes.Running worker = work("trap '' TERM; setsid " + LINGER);
    awaitGrandchild();
    worker.process().destroyForcibly();
    awaitEndOfGrandchild();
  }

  @Test
  void aSecondWorkerOfOneNameIsRefused() throws Exception {
    shell.ok("add Slow");
    work(LINGER);
    awaitGrandchild();
    work("touch second").finish().assertRefused(1, "Another `work`", "--agent");
    assertThat(project.resolve("second")).doesNotExist();
  }

  private Processes.Running work(String script) throws IOException {
    return processes.start(
        project,
        Processes.LAUNCHER,
        "work",
        "--agent",
        "agent-1",
        "--drain",
        "--",
        "sh",
        "-c",
        script);
  }

  private void awaitGrandchild() throws Exception {
    Processes.await(() -> Files.exists(project.resolve("pid")));
  }

  /** One that has ended but is not yet reaped has no command any more. */
  private void awaitEndOfGrandchild() throws Exception {
    long pid = Long.parseLong(Files.readString(project.resolve("pid")).strip());
    Processes.await(
        () -> ProcessHandle.of(pid).flatMap(process -> process.info().command()).isEmpty());
  }
}
