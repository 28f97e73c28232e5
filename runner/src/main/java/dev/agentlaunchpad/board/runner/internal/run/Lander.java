package dev.agentlaunchpad.board.runner.internal.run;

import static java.util.Objects.requireNonNull;

import dagger.assisted.Assisted;
import dagger.assisted.AssistedFactory;
import dagger.assisted.AssistedInject;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.Verdict;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.Names;
import dev.agentlaunchpad.board.runner.internal.StopSignal;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.git.Target;
import dev.agentlaunchpad.board.runner.internal.git.TaskBranch;
import dev.agentlaunchpad.board.runner.internal.git.Tip;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import dev.agentlaunchpad.board.runner.internal.lease.Settlement;
import dev.agentlaunchpad.board.runner.internal.process.LockFile;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes the gates {@code check} and {@code land}: merges, checks that very commit, and moves the
 * target.
 */
final class Lander implements Station {
  private static final Duration FIRST_WAIT = Duration.ofMillis(50);
  private static final Duration LATER_WAITS = Duration.ofSeconds(1);

  @AssistedFactory
  interface Factory {
    Lander in(Workspace workspace);
  }

  private final Workspace workspace;
  private final Git git;
  private final RunSettings settings;
  private final Repository repository;
  private final Target target;
  private final Queues queues;
  private final ProjectCheck check;
  private final Logs logs;
  private final Settlement settlement;
  private final Brakes brakes;
  private final StopSignal stop;

  /** Held from a claim to its end, so that two runners do not make each other's checks stale. */
  private @Nullable LockFile turn;

  @AssistedInject
  Lander(
      @Assisted Workspace workspace,
      RunSettings settings,
      Repository repository,
      Target target,
      Queues queues,
      ProjectCheck check,
      Logs logs,
      Settlement settlement,
      Brakes brakes,
      StopSignal stop) {
    this.workspace = workspace;
    this.git = workspace.git();
    this.settings = settings;
    this.repository = repository;
    this.target = target;
    this.queues = queues;
    this.check = check;
    this.logs = logs;
    this.settlement = settlement;
    this.brakes = brakes;
    this.stop = stop;
  }

  @Override
  public Workspace workspace() {
    return workspace;
  }

  @Override
  public @Nullable NextClaim claim() throws IOException, InterruptedException {
    turn =
        LockFile.tryLock(repository.runnerFolder(), "land-" + Names.of(target.branch()) + ".lock");
    NextClaim claim = null;
    try {
      claim = turn == null ? null : queues.claimGate(workspace, Gate.LAND);
    } finally {
      if (claim == null) {
        endTurn();
      }
    }
    return claim != null || settings.check() == null
        ? claim
        : queues.claimGate(workspace, Gate.CHECK);
  }

  @Override
  public void work(NextClaim claim, HeldLease lease) throws IOException, InterruptedException {
    Task task = lease.task();
    long start = System.nanoTime();
    try (Logs.Log log =
        logs.open(task, Wire.word(requireNonNull(lease.gate())) + " by " + lease.agentId())) {
      if (task.target() == null && lease.gate() == Gate.LAND) {
        // After a kill, a runner for another branch must not land it a second time.
        lease.insist(worker -> worker.addGates(task.id(), Set.of(), target.label()));
      }
      workspace.worktree().ensure(target);
      Verdict verdict = judge(lease, log);
      if (verdict == null) {
        return;
      }
      settlement.record(
          lease,
          Duration.ofNanos(System.nanoTime() - start),
          Usage.UNKNOWN,
          // A rejection has the output in its note.
          (verdict.note() + "\n" + (verdict.approves() ? log.tail() : "")).strip());
      if (settlement.judge(lease, verdict) == Notice.Kind.REJECTED) {
        brakes.afterSetback(lease);
      }
    } finally {
      endTurn();
    }
  }

  /** Null if the work went back to an earlier gate, which has ended the lease. */
  private @Nullable Verdict judge(HeldLease lease, Logs.Log log)
      throws IOException, InterruptedException {
    Task task = lease.task();
    Gate gate = requireNonNull(lease.gate());
    Submission work = requireNonNull(task.submission());
    String handIn = requireNonNull(work.commitHash());
    List<String> trailers =
        List.of(("Task: " + Names.oneLine(task.id())).strip(), "Hand-in: " + handIn);
    while (true) {
      Tip tip = target.tip(git);
      Optional<String> earlier = target.landing(git, tip, handIn, trailers);
      if (earlier.isPresent()) {
        return pass(task, gate, earlier.get());
      }
      Target.Merge merge = target.merge(git, tip, handIn).orElse(null);
      if (merge == null) {
        return Verdict.reject(
            gate, "The commit has no history in common with " + target.branch() + ".");
      }
      if (!merge.conflicts().isEmpty()) {
        return Verdict.reject(
            gate,
            "It conflicts with "
                + target.branch()
                + " in: "
                + Wire.clip(String.join(", ", merge.conflicts()), 4000));
      }
      if (merge.tree().equals(tip.tree())) {
        return Verdict.reject(
            gate, "It is no new work: merging it changes nothing on " + target.branch() + ".");
      }
      if (wentBackForReview(lease, tip, merge)) {
        return null;
      }
      String message =
          Names.oneLine(task.title())
              + "\n\n"
              + (work.summary() == null ? "" : work.summary().strip() + "\n\n")
              + String.join("\n", trailers);
      String commit = target.commit(git, merge, tip, handIn, message);
      String failure = check.ofMerge(workspace, lease, commit, merge.tree(), tip, log);
      if (failure != null) {
        return Verdict.reject(gate, failure);
      }
      if (gate == Gate.CHECK || move(lease, tip, commit)) {
        return pass(task, gate, commit);
      }
    }
  }

  private Verdict pass(Task task, Gate gate, String commit) throws IOException {
    if (gate == Gate.CHECK) {
      return Verdict.approve(gate, "The check passes with " + target.branch() + " merged in.");
    }
    new TaskBranch(repository, workspace.worktree(), Attempt.branchOf(task, target))
        .deleteIfSameAs(requireNonNull(requireNonNull(task.submission()).commitHash()));
    String note =
        "It is "
            + commit.substring(0, 7)
            + " on "
            + target.branch()
            + (settings.check() == null ? ", unchecked." : ".");
    return Verdict.approve(gate, note).landedAs(commit);
  }

  /** Here, and not at the hand-in, so that it holds for anyone's work. */
  private boolean wentBackForReview(HeldLease lease, Tip tip, Target.Merge merge)
      throws IOException, InterruptedException {
    Task task = lease.task();
    List<String> touched =
        task.gates().contains(Gate.REVIEW)
            ? List.of()
            : target.touched(git, tip, merge, settings.protect());
    if (touched.isEmpty()) {
      return false;
    }
    Set<Gate> gates =
        settings.check() == null ? Set.of(Gate.REVIEW) : Set.of(Gate.CHECK, Gate.REVIEW);
    String why =
        "needs a review, as it changes " + Wire.clip(String.join(", ", touched), 1000) + ".";
    lease.insist(worker -> worker.comment(task.id(), "This work " + why));
    boolean hasEnded =
        lease.insist(worker -> worker.addGates(task.id(), gates, null)).lease() == null;
    lease.say(hasEnded ? Notice.Kind.RELEASED : Notice.Kind.WARNING, task.id() + " " + why);
    return hasEnded;
  }

  /** Waits while something is in the way. False if the target has left the tip that was checked. */
  private boolean move(HeldLease lease, Tip tip, String commit)
      throws IOException, InterruptedException {
    lease.insist(worker -> worker.renew(lease.task().id()));
    String said = null;
    for (int tries = 0; lease.isWanted(); tries++) {
      String obstacle = target.move(git, tip, commit);
      if (obstacle == null) {
        return true;
      }
      if (!target.tip(git).commit().equals(tip.commit())) {
        return false;
      }
      // The first obstacle is most often the lock of a command that is about to end.
      if (tries > 0 && !obstacle.equals(said)) {
        lease.say(
            Notice.Kind.WAITING,
            lease.task().id() + " waits to land on " + target.branch() + ": " + obstacle);
        said = obstacle;
      }
      stop.comesWithin(tries == 0 ? FIRST_WAIT : LATER_WAITS);
      lease.look();
    }
    throw new HeldLease.Abandoned();
  }

  private void endTurn() throws IOException {
    if (turn != null) {
      turn.close();
      turn = null;
    }
  }
}
