package dev.agentlaunchpad.board.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class RunIT {
  @TempDir Path folder;
  private Path project;
  private Processes processes;
  private Shell shell;

  @BeforeEach
  void prepare() throws Exception {
    processes = new Processes(folder);
    processes.variables.put("XDG_STATE_HOME", folder.toString());
    project = Git.repository(folder.resolve("project"));
    shell = new Shell(project);
    shell.ok("init");
    shell.ok("add Parse");
  }

  @AfterEach
  void endProcesses() {
    processes.close();
  }

  @Test
  void theExampleLandsItsPlanThroughAFailingCheckAndAConflict() throws Exception {
    processes.variables.put("PACE", "0.3");
    Shell.Result result =
        processes
            .start(
                folder, Processes.ROOT.resolve("examples/calculator/run.sh").toString(), "example")
            .finish();
    assertThat(result.status()).as(result.err()).isZero();
    assertThat(result.out())
        .contains("expected 42", "It conflicts with main", "6 of 6")
        .endsWith("12 squared is 144.\n");
  }

  @Test
  void aFreshProjectWithAChecklistNeedsOnlyImportAndRun() throws Exception {
    Path fresh = Git.repository(folder.resolve("fresh"));
    Files.writeString(
        fresh.resolve("tasks.md"),
        """
        ## Phase 1: Dough
        - [x] T001 Buy flour
        - [ ] T002 [P] Weigh it
        - [ ] T003 [P] Warm the water
        ## Phase 2: Oven
        - [ ] T004 [US1] Bake
        """);
    Files.writeString(
        fresh.resolve("agent.sh"),
        """
        #!/bin/sh
        grep -q tasks.md "$TASKBOARD_PROMPT" && ls >"$TASKBOARD_TASK_ID"
        """);
    Shell.Result result =
        processes.script(
            fresh,
            """
            chmod +x agent.sh && git add . && git commit -qm Plan &&
              "$0" import tasks.md && "$0" run --jobs 2 --check true -- ./agent.sh
            """);
    assertThat(result.status()).as(result.out() + result.err()).isZero();
    assertThat(Git.run(fresh, "show", "HEAD:T004")).contains("T002", "T003").doesNotContain("T001");
  }

  @Test
  void sigtermSavesTheWorkAndEndsWithTheReport() throws Exception {
    Processes.Running runner = startAndHang();
    runner.process().destroy();
    assertThat(runner.finish().out()).containsSubsequence("Released T1", "0 of 1 task done");
    assertThat(Git.run(project, "log", "--all", "--name-only")).contains("half");
  }

  @Test
  void theNextRunCarriesOnAtOnceAfterAKill() throws Exception {
    startAndHang().process().destroyForcibly().waitFor();
    assertThat(run("test -e half").finish().status()).isZero();
    assertThat(project.resolve("half")).exists();
    assertThat(shell.ok("report")).contains("2 attempts");
  }

  @Test
  void aProgramThatKeepsLettingItsTaskGoIsNotRunForEver() throws Exception {
    assertThat(run(Processes.LAUNCHER + " release T1").finish().status()).isEqualTo(1);
    assertThat(shell.ok("status T1")).contains("blocked", "keeps letting it go");
  }

  @Test
  void anotherShellSeesAndPausesTheRun() throws Exception {
    run("echo Reading the grammar; sleep 600");

    Processes.await(() -> shell.ok("status").contains("T1  Reading the grammar"));
    shell.ok("pause");

    assertThat(shell.ok("status")).contains("Paused");
    assertThat(shell.ok("resume --jobs 2")).contains("2 jobs");
  }

  @Test
  void aKilledRunIsNotThere() throws Exception {
    startAndHang().process().destroyForcibly().waitFor();

    assertThat(shell.json("status")).doesNotContainKey("runs");
    shell.run("pause").assertRefused(1, "No run is live");
  }

  @Test
  void theWebBoardIsServedBesideTheRun() throws Exception {
    Files.writeString(project.resolve("taskboard.yaml"), "http: true\nport: 0");
    Processes.Running runner = startAndHang();
    Matcher address = Pattern.compile("http://\\S+").matcher(Files.readString(runner.err()));

    assertThat(address.find()).isTrue();
    try (InputStream page = URI.create(address.group()).toURL().openStream()) {
      assertThat(new String(page.readAllBytes(), UTF_8)).contains("<title>Taskboard");
    }
  }

  private Processes.Running startAndHang() throws Exception {
    Path started = folder.resolve("started");
    Processes.Running runner = run("touch half " + started + "; sleep 600");
    Processes.await(() -> Files.exists(started));
    return runner;
  }

  private Processes.Running run(String agent) throws IOException {
    return processes.start(
        project,
        Processes.LAUNCHER,
        "run",
        "--check",
        "true",
        "--attempts",
        "1",
        "--",
        "sh",
        "-c",
        agent);
  }
}
