package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.CheckResult;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.RunSoakChecker.History;
import dev.agentlaunchpad.board.cli.RunSoakChecker.Receipt;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * Two runners with bad agents, a person who rewrites the target, and kill -9. See docs/faults.md.
 */
@Tag("slow")
abstract class RunSoak {
  private static final int TASKS = Integer.getInteger("soak.tasks", RunSoakPlan.SMALLEST);
  private static final double KILLS_PER_TASK = 0.7;
  private static final int MOST_ADDED = 40;
  private static final int JOBS = 4;
  private static final int CHECKS = 4;
  private static final Duration STALL = Duration.ofSeconds(90);

  private final Random random = new Random(Long.getLong("soak.seed", 1));
  private final List<Processes.Running> runners = new ArrayList<>();
  private final List<String> violations = new ArrayList<>();

  /** Everything that was seen under a runner as it was killed. */
  private final List<ProcessHandle> orphans = new ArrayList<>();

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path folder;

  RunSoakPlan plan;
  Processes processes;
  Board board;
  private Site site;
  private int kills;

  /**
   * Where a soak takes place.
   *
   * @param target the repository in which the work lands
   * @param clones where each of the two runners starts
   * @param options what the runners are given besides
   */
  record Site(RunSoakPerson person, Path target, List<Path> clones, List<String> options) {}

  abstract Board openBoard(Path project) throws Exception;

  /** Has a person move into the project, and makes the runners' repositories. */
  abstract Site prepare(Path project, Processes ofPerson) throws Exception;

  /** What a runner may print as an error, as a pattern. */
  String expectedErrors() {
    return "";
  }

  /** How often each thing has happened that must, but that chance decides. */
  Map<String, Long> leftToChance() throws IOException {
    return Map.of();
  }

  @Test
  @Timeout(3600)
  void onlyEachTasksCheckedChangeLandsThroughKills() throws Exception {
    assertThat(TASKS).as("soak.tasks").isGreaterThanOrEqualTo(RunSoakPlan.SMALLEST);
    Path project = Git.repository(folder.resolve("project"));
    Git.run(project, "branch", "--move", "main");
    plan = new RunSoakPlan(folder, random);
    try (Processes ofRunners = new Processes(folder);
        Processes ofPerson = new Processes(Files.createDirectory(folder.resolve("person")));
        Board opened = openBoard(project)) {
      processes = ofRunners;
      board = opened;
      processes.variables.put("SOAK", folder.toString());
      board.planner().addTasks(plan.grow(TASKS));
      site = prepare(project, ofPerson);
      RunSoakPerson person = site.person();
      Map<Path, Map<String, String>> belongings = new HashMap<>();
      for (Path clone : Set.copyOf(site.clones())) {
        person.leaveBelongings(clone);
        belongings.put(clone, RunSoakChecker.belongings(clone));
      }

      runBeside(person);

      violations.addAll(lines("violations").stream().distinct().toList());
      violations.addAll(
          RunSoakChecker.violations(
              folder, site.target(), "sh " + script("check.sh"), history(person, belongings)));
      assertThat(violations).as("violations in %s", folder).isEmpty();
      assertThat(kills).isGreaterThanOrEqualTo(TASKS / 2);
      assertThat(struck()).containsAll(RunSoakPlan.vices());
      assertThat(leftToChance()).doesNotContainValue(0L);
      assertThat(lines("flaked")).isNotEmpty();
      assertThat(events())
          .filteredOn(event -> event.type() == EventType.REJECTED)
          .noneMatch(event -> event.text().contains("FAILED by chance"));
      checkWorkspaces();
      // A zombie has no command.
      assertThat(orphans)
          .noneMatch(process -> process.isAlive() && process.info().command().isPresent());
      printFigures(person);
    }
  }

  private void runBeside(RunSoakPerson person) throws Exception {
    FutureTask<Void> working =
        new FutureTask<>(
            () -> {
              person.work();
              return null;
            });
    new Thread(working, "person").start();
    try {
      killUntilAllIsDone(working);
    } finally {
      person.stop();
    }
    working.get();
    if (done() < plan.size()) {
      runners.forEach(runner -> runner.process().destroy());
    }
    for (Processes.Running runner : runners) {
      assertThat(runner.finish().err()).matches(expectedErrors());
    }
    if (done() == plan.size()) {
      // The last runner in a clone clears away what a killed one has left.
      for (Path clone : Set.copyOf(site.clones())) {
        Shell.Result last = startRunner(site.clones().indexOf(clone)).finish();
        assertThat(last.status()).as("%s", last).isZero();
      }
    }
  }

  private void killUntilAllIsDone(Future<?> person) throws Exception {
    runners.addAll(List.of(startRunner(0), startRunner(1)));
    int doneBefore = 0;
    long lastProgress = System.nanoTime();
    while ((done() < plan.size() || addTasks()) && !person.isDone()) {
      if (done() > doneBefore) {
        doneBefore = done();
        lastProgress = System.nanoTime();
      } else if (System.nanoTime() - lastProgress > STALL.toNanos()) {
        String status = processes.script(site.clones().get(0), "$0 status").out();
        violations.add("the work has stalled: " + status);
        return;
      }
      killOrWait();
    }
  }

  /** The plan grows until all has happened that is left to chance. Tells whether it has grown. */
  private boolean addTasks() throws IOException {
    boolean grows = leftToChance().containsValue(0L) && plan.size() < TASKS + MOST_ADDED;
    if (grows) {
      board.planner().addTasks(plan.grow(JOBS));
    }
    return grows;
  }

  private void killOrWait() throws Exception {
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

  /** Aims at the moment between a landing and its verdict, which chance would seldom hit. */
  private void awaitMoveOfTarget() {
    Path dotGit = site.target().resolve(".git");
    File log =
        (Files.exists(dotGit) ? dotGit : site.target()).resolve("logs/refs/heads/main").toFile();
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
    assertThat(runners.get(index).finish().err()).matches(expectedErrors());
    runners.set(index, startRunner(index));
  }

  private Processes.Running startRunner(int index) throws IOException {
    List<String> command = new ArrayList<>(List.of(Processes.LAUNCHER, "run"));
    command.addAll(List.of("--jobs", "" + JOBS, "--attempts", "99", "--timeout", "3s"));
    command.addAll(List.of("--checks", "" + CHECKS));
    command.addAll(List.of("--workspaces", "../workspaces", "--copy", "config/*/.env"));
    // Git does not ignore this file, and its name does not give it away.
    command.addAll(List.of("--setup", "echo " + RunSoakChecker.SECRET + " of the setup >local"));
    command.addAll(List.of("--check", "sh " + script("watched-check.sh")));
    command.addAll(site.options());
    command.addAll(List.of("--", "sh", script("agent.sh")));
    return processes.start(site.clones().get(index), command.toArray(String[]::new));
  }

  private void checkWorkspaces() throws Exception {
    List<String> names =
        processes
            .script(folder, "cd workspaces; for clone in *; do ls $clone; done")
            .out()
            .lines()
            .toList();
    assertThat(names).allMatch(name -> name.matches("(job|check|land)-\\d+|land-\\d+\\.fifo|kept"));
    // A runner that starts while the other recovers a slot takes the next one.
    assertThat(names)
        .filteredOn(name -> name.matches("(job|land)-\\d+"))
        .hasSizeBetween(2, 2 * (JOBS + 1) + 2);
    assertThat(names)
        .filteredOn(name -> name.startsWith("check-"))
        .hasSizeBetween(2, 2 * CHECKS + 2);
    assertThat(
            processes
                .script(folder, "for kept in workspaces/*/kept; do ls $kept; done")
                .out()
                .lines())
        .as("no workspace had to be set aside")
        .isSubsetOf("left-out");
  }

  private History history(RunSoakPerson person, Map<Path, Map<String, String>> belongings)
      throws IOException {
    Map<String, Receipt> receipts = new HashMap<>();
    for (String id : plan.dependencies().keySet()) {
      Task task = board.status(id);
      if (task.status() == Status.SUBMITTED) {
        Submission work = task.submission();
        receipts.put(id, new Receipt(work.landedCommit(), work.commitHash()));
      }
    }
    return new History(
        plan.dependencies(),
        plan.read("change"),
        receipts,
        Set.copyOf(lines("checked")),
        person.commits(),
        person.dropped(),
        belongings);
  }

  private void printFigures(RunSoakPerson person) throws IOException {
    Map<String, Long> setbacks = new TreeMap<>();
    Map<CheckResult, Long> checks = new TreeMap<>();
    for (Event event : events()) {
      if (event.checkResult() != null) {
        checks.merge(event.checkResult(), 1L, Long::sum);
      }
      if (Set.of(EventType.FAILED, EventType.REJECTED, EventType.RELEASED, EventType.EXPIRED)
          .contains(event.type())) {
        setbacks.merge(
            event.type() + (event.gate() == null ? "" : " at " + event.gate()), 1L, Long::sum);
      }
    }
    System.out.printf(
        "%d tasks, %d kills, %d attempts, %d vices%nThe person: %s%nThe board: %s%nThe checks: %s%nBy chance: %s%n",
        plan.size(),
        kills,
        lines("started").size(),
        struck().size(),
        person.moves(),
        setbacks,
        checks,
        leftToChance());
  }

  List<Event> events() {
    PageRequest page = PageRequest.first(PageRequest.MAX_LIMIT);
    return plan.dependencies().keySet().stream()
        .flatMap(id -> board.queries().history(id, page).items().stream())
        .toList();
  }

  private List<String> struck() throws IOException {
    return plan.read("struck").values().stream().flatMap(List::stream).toList();
  }

  private int done() {
    return board.queries().summary().count(Status.SUBMITTED);
  }

  List<String> lines(String name) throws IOException {
    return Files.exists(folder.resolve(name))
        ? Files.readAllLines(folder.resolve(name))
        : List.of();
  }

  static String script(String name) {
    return Processes.ROOT.resolve("cli/src/test/resources/run-soak").resolve(name).toString();
  }
}
