package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** How programs are stopped where there is no {@code /proc}, as on macOS. */
@Timeout(120)
@Tag("slow")
class WithoutProcIT {
  /** Leaves a process whose parent has ended, so that only its group tells whose it is. */
  private static final String ORPHAN =
      "(sleep 600 >/dev/null 2>&1 & echo $! >\"$MARKS/new\"); mv \"$MARKS/new\" \"$MARKS/pid\"; ";

  @TempDir Path folder;
  private Path project;
  private Processes processes;

  @BeforeEach
  void prepare() throws Exception {
    processes = new Processes(folder);
    processes.variables.put("TASKBOARD_JAVA_OPTS", "-Dtaskboard.proc=" + folder.resolve("absent"));
    processes.variables.put("MARKS", folder.toString());
    processes.variables.put("HOME", folder.toString());
    project = Git.repository(folder.resolve("project"));
    Shell shell = new Shell(project);
    shell.ok("init");
    shell.ok("add Serve");
  }

  @AfterEach
  void endProcesses() {
    processes.close();
  }

  @Test
  void whatAnAgentLeavesRunningIsStopped() throws Exception {
    assertThat(run("true", ORPHAN + "touch done").finish().status()).isZero();
    assertThat(isOrphanAlive()).isFalse();
  }

  @Test
  void whatACheckLeavesRunningIsKilledIfItWillNotStop() throws Exception {
    String check = "[ -e done ] || exit 0; trap '' TERM; " + ORPHAN;
    assertThat(run(check, "touch done").finish().status()).isZero();
    assertThat(isOrphanAlive()).isFalse();
  }

  @Test
  void killingTheRunnerStopsWhatItsAgentStarted() throws Exception {
    Processes.Running runner = run("true", ORPHAN + "sleep 600");
    Processes.await(() -> Files.exists(folder.resolve("pid")));
    runner.process().destroyForcibly();
    Processes.await(() -> !isOrphanAlive());
  }

  private Processes.Running run(String check, String agent) throws IOException {
    return processes.start(
        project, Processes.LAUNCHER, "run", "--check", check, "--", "sh", "-c", agent);
  }

  /** One that has ended but is not yet reaped has no command any more. */
  private boolean isOrphanAlive() throws IOException {
    long pid = Long.parseLong(Files.readString(folder.resolve("pid")).strip());
    return ProcessHandle.of(pid).flatMap(process -> process.info().command()).isPresent();
  }
}
