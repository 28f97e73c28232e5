package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.BoardFolder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Two runners with bad agents, a person who commits meanwhile, and kill -9. See docs/faults.md. */
@EnabledOnOs(OS.LINUX)
class RunSoakIT {
  private static final int TASKS = Integer.getInteger("soak.tasks", 8);
  private static final double KILLS_PER_TASK = 0.7;
  private static final int JOBS = 4;
  private static final List<String> VICES =
      List.of("lie", "hang", "conflict", "break", "crash", "daemon");

  private final Random random = new Random(Long.getLong("soak.seed", 1));
  private final Map<String, List<String>> dependencies = new LinkedHashMap<>();
  private final List<Processes.Running> runners = new ArrayList<>();

  /** Everything that was seen under a runner as it was killed. */
  private final List<ProcessHandle> orphans = new ArrayList<>();

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path folder;

  private Path project;
  private Processes processes;
  private Board board;
  private int kills;

  @Test
  @Timeout(3600)
  void everyTaskLandsOnceAndCheckedThroughKills() throws Exception {
    project = Git.repository(folder.resolve("project"));
    Git.run(project, "branch", "--move", "main");
    try (Processes started = new Processes(folder);
        Board opened = BoardFolder.create(project).builder().createIfMissing(true).open()) {
      processes = started;
      board = opened;
      processes.variables.put("SOAK", folder.toString());
      plan();
      Processes.Running person = processes.start(project, "sh", script("person.sh"));
      killUntilAllIsDone();
      Files.createFile(folder.resolve("over"));
      assertThat(person.finish().status()).isZero();
      for (Processes.Running runner : runners) {
        assertThat(runner.finish().err()).isEmpty();
      }
      assertThat(startRunner().finish().status()).isZero();

      assertThat(kills).isGreaterThanOrEqualTo(TASKS / 2);
      assertThat(lines("violations")).isEmpty();
      checkTarget();
      checkNothingIsLost();
      checkNothingIsLeft();
      printFigures();
    }
  }

  /** Each task has up to two bad attempts, and every vice comes up among the first six. */
  private void plan() throws IOException {
    List<TaskSpec> specs = new ArrayList<>();
    Files.createDirectories(folder.resolve("plan"));
    for (int i = 0; i < TASKS; i++) {
      List<String> earlier =
          i < VICES.size()
              ? List.of()
              : random.ints(1 + random.nextInt(2), 0, i).distinct().mapToObj(n -> "t" + n).toList();
      Stream<String> vices =
          i < VICES.size()
              ? Stream.of(VICES.get(i))
              : random.ints(random.nextInt(3), 0, VICES.size()).mapToObj(VICES::get);
      dependencies.put("t" + i, earlier);
      Files.write(
          folder.resolve("plan/t" + i),
          Stream.concat(Stream.of(String.join(" ", earlier)), vices).toList());
      specs.add(TaskSpec.builder("Task " + i).id("t" + i).dependsOn(earlier).build());
    }
    board.planner().addTasks(specs);
  }

  private void killUntilAllIsDone() throws Exception {
    runners.addAll(List.of(startRunner(), startRunner()));
    while (done() < TASKS) {
      if (kills > (done() + 3) * KILLS_PER_TASK
          && runners.stream().allMatch(runner -> runner.process().isAlive())) {
        Thread.sleep(25);
      } else if (random.nextInt(4) == 0) {
        awaitMoveOfTarget();
        kill(0);
        kill(1);
      } else {
        // The wait is cut short when the work gets ahead of the kills.
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(random.nextInt(3000));
        Processes.await(() -> System.nanoTime() > end || kills < done() * KILLS_PER_TASK);
        kill(random.nextInt(2));
      }
    }
  }

  /** Aims at the moment between a landing and its verdict, which chance would seldom hit. */
  private void awaitMoveOfTarget() {
    File log = project.resolve(".git/logs/refs/heads/main").toFile();
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(4);
    for (long length = log.length(); log.length() == length && System.nanoTime() < end; ) {
      LockSupport.parkNanos(200_000);
    }
  }

  /** One time in three the guards die too, so that the programs are left for a runner to find. */
  private void kill(int index) throws Exception {
    Process runner = runners.get(index).process();
    boolean withGuards = random.nextInt(3) == 0;
    if (runner.isAlive()) {
      List<ProcessHandle> family = withGuards ? runner.descendants().toList() : List.of();
      family.stream()
          .filter(process -> process.info().commandLine().orElse("").endsWith("taskboard-guard"))
          .forEach(ProcessHandle::destroyForcibly);
      orphans.addAll(family);
      runner.destroyForcibly();
      kills++;
    }
    assertThat(runners.get(index).finish().err()).isEmpty();
    runners.set(index, startRunner());
  }

  private Processes.Running startRunner() throws IOException {
    return processes.start(
        project,
        Processes.LAUNCHER,
        "run",
        "--jobs",
        "" + JOBS,
        "--attempts",
        "99",
        "--timeout",
        "2s",
        "--workspaces",
        "../worktrees",
        "--check",
        "sh " + script("check.sh"),
        "--",
        "sh",
        script("agent.sh"));
  }

  private void checkTarget() throws Exception {
    Set<String> checked = Set.copyOf(lines("checked"));
    List<String> landed = new ArrayList<>();
    String format = "--format=%H %T %(trailers:key=Task,key=Hand-in,valueonly,separator=%x20)";
    for (String line :
        Git.run(project, "log", "--reverse", "--first-parent", "--merges", format)
            .lines()
            .toList()) {
      String[] commit = line.split(" ", -1);
      String id = commit[2];
      assertThat(checked).as("the check passed on %s", line).contains(commit[1]);
      assertThat(Git.run(project, "ls-tree", "--name-only", commit[0])).doesNotContain("broken");
      assertThat(landed)
          .as("landed before %s", line)
          .doesNotContain(id)
          .containsAll(dependencies.get(id));
      assertThat(board.status(id).submission())
          .extracting(Submission::landedCommit, Submission::commitHash)
          .containsExactly(commit[0], commit[3]);
      landed.add(id);
    }
    assertThat(landed).containsExactlyInAnyOrderElementsOf(dependencies.keySet());
  }

  private void checkNothingIsLost() throws Exception {
    assertThat(Git.run(project, "ls-tree", "-r", "--name-only", "main").lines())
        .containsAll(lines("written"));
    assertThat(Git.run(project, "status", "--porcelain")).isEqualTo("?? draft");
  }

  private void checkNothingIsLeft() throws Exception {
    assertThat(Git.run(project, "branch", "--format=%(refname:short)")).isEqualTo("main");
    List<String> worktrees = Git.run(project, "worktree", "list").lines().skip(1).toList();
    // A runner that starts while the other recovers a slot takes the next one.
    assertThat(worktrees)
        .hasSizeLessThanOrEqualTo(2 * (JOBS + 1) + 2)
        .allMatch(line -> line.matches(".*/(job|land)-\\d+ .*\\(detached HEAD\\)"));
    assertThat(processes.script(folder, "ls worktrees/*").out()).hasLineCount(worktrees.size());
    assertThat(
            processes
                .script(
                    folder, "unset SOAK; exec grep -ls SOAK=" + folder + " /proc/[0-9]*/environ")
                .out())
        .isEmpty();
    // A zombie has no command.
    assertThat(orphans)
        .noneMatch(process -> process.isAlive() && process.info().command().isPresent());
  }

  private void printFigures() throws Exception {
    Map<String, Long> counts = new TreeMap<>();
    lines("attempts").forEach(vice -> counts.merge(vice, 1L, Long::sum));

    PageRequest page = PageRequest.first(PageRequest.MAX_LIMIT);
    for (String id : dependencies.keySet()) {
      for (Event event : board.queries().history(id, page).items()) {
        if (Set.of(EventType.FAILED, EventType.REJECTED, EventType.RELEASED, EventType.EXPIRED)
            .contains(event.type())) {
          counts.merge(
              event.type() + (event.gate() == null ? "" : " at " + event.gate()), 1L, Long::sum);
        }
      }
    }
    String commits =
        Git.run(project, "rev-list", "--count", "--first-parent", "--no-merges", "main");
    System.out.printf(
        "%d tasks, %d kills, %s commits by the person: %s%n", TASKS, kills, commits, counts);
  }

  private int done() {
    return board.queries().summary().count(Status.SUBMITTED);
  }

  private List<String> lines(String name) throws IOException {
    return Files.exists(folder.resolve(name))
        ? Files.readAllLines(folder.resolve(name))
        : List.of();
  }

  private static String script(String name) {
    return Processes.ROOT.resolve("cli/src/test/resources/run-soak").resolve(name).toString();
  }
}
