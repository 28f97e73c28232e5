package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Submission;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * The person in whose checkout the soak's work lands. They commit, amend and reset the target
 * meanwhile, and know exactly what they did: a command that meets a lock is run again, a reset is a
 * compare-and-swap, and watched-check.sh lets nothing land on a commit that is about to be undone.
 */
class RunSoakPerson {
  private static final long PAUSE_MILLIS = 1300;
  private static final int TASKS_PER_DROP = 10;

  private final Path soak;
  private final Path project;
  private final RunSoakPlan plan;
  private final Board board;
  private final Processes processes;
  private final CountDownLatch over = new CountDownLatch(1);
  private final List<String> commits = new ArrayList<>();
  private final Map<String, String> dropped = new LinkedHashMap<>();
  private final Map<String, Integer> moves = new TreeMap<>();
  private int serial;

  RunSoakPerson(Path soak, Path project, RunSoakPlan plan, Board board, Processes processes) {
    this.soak = soak;
    this.project = project;
    this.plan = plan;
    this.board = board;
    this.processes = processes;
  }

  /** Makes the project's files. */
  void moveIn() throws Exception {
    plantSecrets(project);
    insist(
        """
        echo /build >.gitignore && echo start >hot && echo start >notes &&
        git add .gitignore hot notes config && git commit --quiet --message Project
        """);
    commits.addAll(insist("git rev-list main").lines().toList());
  }

  /** Leaves in a runner's clone all that a person has lying about in a repository. */
  void leaveBelongings(Path clone) throws Exception {
    plantSecrets(clone);
    insist(
        """
        cd '%s' && git branch release && git tag v1 &&
        git branch feature "$(git commit-tree -p HEAD -m Feature 'HEAD^{tree}')" &&
        git config alias.mine status &&
        echo stashed >>notes && git stash --quiet &&
        echo edited >>notes && echo staged >staged && git add staged && echo untracked >draft
        """
            .formatted(clone));
  }

  private void plantSecrets(Path clone) throws IOException {
    for (Map.Entry<String, List<String>> vices : plan.read("vices").entrySet()) {
      if (vices.getValue().contains("unignore")) {
        Path config = Files.createDirectories(clone.resolve("config").resolve(vices.getKey()));
        Files.writeString(config.resolve(".gitignore"), ".env\n");
        Files.writeString(config.resolve(".env"), RunSoakChecker.SECRET + " to copy\n");
      }
    }
  }

  /** Makes each move at least once, and goes on until {@link #stop}. */
  void work() throws Exception {
    do {
      makeOwnMoves();
      resetOwnCommit();
      pause();
      commits.add(commit(write("person." + ++serial, "mine")));
      count("commits");
      pause();
    } while (over.getCount() > 0);
  }

  /** The moves that only someone in the target's checkout makes. */
  void makeOwnMoves() throws Exception {
    amendSecretAway();
    pause();
    resetLanding();
  }

  void stop() {
    over.countDown();
  }

  /** The person's commits that belong on the target. */
  List<String> commits() {
    return commits;
  }

  /** The landings that the person has reset away, by task. */
  Map<String, String> dropped() {
    return dropped;
  }

  Map<String, Integer> moves() {
    return moves;
  }

  private void amendSecretAway() throws Exception {
    String mistake = startMistake(RunSoakChecker.SECRET + " to amend away");
    commit(mistake + " " + write("person." + serial, "mine"));
    awaitAttemptOn(mistake);
    Files.delete(project.resolve(mistake));
    insist("git commit --quiet --amend --no-edit -- " + mistake);
    commits.add(lastCommit());
    Files.delete(soak.resolve(mistake));
    count("amends");
  }

  private void resetOwnCommit() throws Exception {
    String mistake = startMistake(RunSoakChecker.SECRET + " to reset away");
    String commit = commit(mistake);
    awaitAttemptOn(mistake);
    assertThat(reset(commit)).as("nothing has landed unchecked on %s", commit).isTrue();
    Files.delete(soak.resolve(mistake));
    count("resets");
  }

  /** This races with the next landing, and does nothing if that comes first. */
  private void resetLanding() throws Exception {
    String tip = insist("git rev-parse main");
    String id = insist("git log -1 --format='%(trailers:key=Task,valueonly)' " + tip);
    if (id.isEmpty() || dropped.size() * TASKS_PER_DROP >= plan.dependencies().size()) {
      return;
    }
    Submission work = board.status(id).submission();
    // A landing that the board does not know of yet would rightly be made again.
    if (work != null
        && tip.equals(work.landedCommit())
        && insist("git diff --name-only --diff-filter=a " + tip + "^ " + tip).isEmpty()
        && reset(tip)) {
      dropped.put(id, tip);
      count("landings reset");
    }
  }

  /** Takes a commit that only adds files off the target, if it is still the tip. */
  boolean reset(String commit) throws Exception {
    insist(
        """
        git update-ref -m 'person: reset' refs/heads/main %1$s^ %1$s ||
          [ "$(git rev-parse main)" != %1$s ]
        """
            .formatted(commit));
    String resets = insist("git log --walk-reflogs --grep-reflog='person: reset' --format=%H main");
    if (resets.lines().count() == moves.getOrDefault("resets", 0) + dropped.size()) {
      return false;
    }
    insist("git rm -qf --ignore-unmatch $(git diff --name-only %1$s^ %1$s)".formatted(commit));
    return true;
  }

  void pause() throws Exception {
    if (!over.await(PAUSE_MILLIS, TimeUnit.MILLISECONDS) && !dropped.isEmpty()) {
      unblockDependentsOfDropped();
    }
  }

  /** A task that is blocked for any other reason stays so, and the soak stalls. */
  private void unblockDependentsOfDropped() throws IOException {
    for (Map.Entry<String, List<String>> task : plan.dependencies().entrySet()) {
      if (task.getValue().stream().anyMatch(dropped::containsKey)
          && board.status(task.getKey()).status() == Status.BLOCKED) {
        Files.writeString(plan.file(task.getKey(), "unblocked"), "");
        board.planner().unblock(task.getKey(), null);
        count("unblocks");
      }
    }
  }

  /** The file of the same name in the soak's folder is what watched-check.sh waits on. */
  private String startMistake(String text) throws IOException {
    String mistake = write("mistake." + ++serial, text);
    Files.createFile(soak.resolve(mistake));
    return mistake;
  }

  /** Undoing matters most under an attempt that has the mistake in its base. None may be due. */
  private void awaitAttemptOn(String mistake) throws Exception {
    Path started = soak.resolve("started");
    Processes.await(() -> over.getCount() == 0 || Files.exists(started));
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(1);
    while (over.getCount() > 0 && System.nanoTime() < end) {
      if (Files.readString(started).contains(mistake + "\n")) {
        count("undone under an attempt");
        return;
      }
      Thread.sleep(25);
    }
  }

  private String write(String name, String text) throws IOException {
    Files.writeString(project.resolve(name), text + "\n");
    return name;
  }

  String commit(String files) throws Exception {
    insist("git add %1$s && git commit -qm 'Person %2$d' -- %1$s".formatted(files, serial));
    return lastCommit();
  }

  /** Work may have landed on it already. */
  private String lastCommit() throws Exception {
    return insist("git log -1 --format=%H --grep='^Person " + serial + "$' main");
  }

  /** Git refuses while a landing holds one of its locks. */
  String insist(String script) throws Exception {
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
    while (true) {
      Shell.Result result = processes.script(project, script);
      if (result.status() == 0) {
        return result.out().strip();
      }
      assertThat(System.nanoTime()).as("%s: %s", script, result).isLessThan(end);
      Thread.sleep(50);
    }
  }

  void count(String move) {
    moves.merge(move, 1, Integer::sum);
  }
}
