package dev.agentlaunchpad.board.runner.internal.queue;

import static java.util.Objects.requireNonNull;

import dagger.assisted.Assisted;
import dagger.assisted.AssistedFactory;
import dagger.assisted.AssistedInject;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.Verdict;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.Names;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.StateTracker;
import dev.agentlaunchpad.board.runner.internal.StopSignal;
import dev.agentlaunchpad.board.runner.internal.attempt.TaskBranch;
import dev.agentlaunchpad.board.runner.internal.destination.PublishResult;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.lease.CircuitBreaker;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import dev.agentlaunchpad.board.runner.internal.lease.Role;
import dev.agentlaunchpad.board.runner.internal.lease.Settlement;
import dev.agentlaunchpad.board.runner.internal.lease.WorkFinder;
import dev.agentlaunchpad.board.runner.internal.log.Logs;
import dev.agentlaunchpad.board.runner.internal.process.LockFile;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes the gates {@code check} and {@code land}: merges, checks that very commit, and moves the
 * target.
 */
public final class Lander implements Role {
  private static final Duration FIRST_WAIT = Duration.ofMillis(50);
  private static final Duration LATER_WAITS = Duration.ofSeconds(1);

  @AssistedFactory
  public interface Factory {
    Lander in(Workspace workspace);
  }

  private final Workspace workspace;
  private final Git git;
  private final RunSettings settings;
  private final Repository repository;
  private final Target target;
  private final WorkFinder finder;
  private final Admission admission;
  private final LandingCommit commits;
  private final StateTracker progress;
  private final ProjectCheck check;
  private final Logs logs;
  private final Settlement settlement;
  private final CircuitBreaker breaker;
  private final StopSignal stop;

  /** Held from a claim to its end, so that two runners do not make each other's checks stale. */
  private @Nullable LockFile turn;

  @AssistedInject
  Lander(
      @Assisted Workspace workspace,
      RunSettings settings,
      Repository repository,
      Target target,
      WorkFinder finder,
      Admission admission,
      LandingCommit commits,
      StateTracker progress,
      ProjectCheck check,
      Logs logs,
      Settlement settlement,
      CircuitBreaker breaker,
      StopSignal stop) {
    this.workspace = workspace;
    this.git = workspace.git();
    this.settings = settings;
    this.repository = repository;
    this.target = target;
    this.finder = finder;
    this.admission = admission;
    this.commits = commits;
    this.progress = progress;
    this.check = check;
    this.logs = logs;
    this.settlement = settlement;
    this.breaker = breaker;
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
      claim = turn == null ? null : finder.claimGate(workspace, Gate.LAND);
    } finally {
      if (claim == null) {
        endTurn();
      }
    }
    return claim != null || settings.check() == null
        ? claim
        : finder.claimGate(workspace, Gate.CHECK);
  }

  @Override
  public void work(NextClaim claim, HeldLease lease) throws IOException, InterruptedException {
    Task task = lease.task();
    long start = System.nanoTime();
    try (Logs.Log log =
        logs.open(task, Wire.word(requireNonNull(lease.gate())) + " by " + lease.agentId())) {
      if (task.target() == null && lease.gate() == Gate.LAND) {
        // After a kill, a runner for another branch must not land it a second time.
        lease.retrying(worker -> worker.addGates(task.id(), Set.of(), target.label()));
      }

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
      if (settlement.judge(lease, verdict) == Notice.Kind.REJECTED && verdict.isSetback()) {
        breaker.afterSetback(lease);
      }
    } finally {
      endTurn();
    }
  }

  /** Null if the work went back to an earlier gate, which has ended the lease. */
  private @Nullable Verdict judge(HeldLease lease, Logs.Log log)
      throws IOException, InterruptedException {
    Gate gate = requireNonNull(lease.gate());
    while (true) {
      Admission.Result result =
          admission.admit(git, lease, TaskBranch.read(git, target, lease.task()));
      if (result instanceof Admission.Landed landed) {
        return pass(gate, landed.branch(), landed.commit(), List.of());
      }
      if (!(result instanceof Admission.Candidate candidate)) {
        return result instanceof Admission.Refused refused ? refused.verdict() : null;
      }
      String commit = commits.create(git, lease.task(), candidate, gate);
      String failure = check.ofChange(workspace, lease, commit, candidate.change(), log);
      if (failure != null) {
        return Verdict.reject(gate, failure);
      }
      if (gate == Gate.CHECK || move(lease, candidate, commit)) {
        return pass(gate, candidate.branch(), commit, candidate.change().editors());
      }
    }
  }

  private Verdict pass(Gate gate, TaskBranch branch, String commit, List<String> editors)
      throws IOException {
    if (gate == Gate.CHECK) {
      return Verdict.approve(gate, "The check passes with " + target.branch() + " merged in.");
    }
    branch.delete();
    String note =
        "It is "
            + commit.substring(0, 7)
            + " on "
            + target.branch()
            + (settings.check() == null ? ", unchecked." : ".")
            + (editors.isEmpty()
                ? ""
                : " It includes commits to its branch by " + Notices.some(editors) + ".");
    return Verdict.approve(gate, note).landedAs(commit);
  }

  /** Waits while something is in the way. False if the target or the work has changed. */
  private boolean move(HeldLease lease, Admission.Candidate candidate, String commit)
      throws IOException, InterruptedException {
    lease.retrying(worker -> worker.renew(lease.task().id()));
    String said = null;
    for (int tries = 0; lease.isWanted(); tries++) {
      TaskBranch now = TaskBranch.read(git, target, lease.task());
      if (admission.isOutdated(lease, candidate, now)) {
        return false;
      }
      PublishResult move =
          target.move(
              workspace, now.target(), candidate.change().base(), commit, candidate.files());
      if (!(move instanceof PublishResult.Blocked blocked)) {
        return move instanceof PublishResult.Moved;
      }
      // The first obstacle is most often the lock of a command that is about to end.
      if (tries > 0 && !blocked.reason().equals(said)) {
        said = blocked.reason();
        progress.obstructed(lease.agentId(), said);
        lease.say(
            Notice.Kind.WAITING,
            lease.task().id() + " waits to land on " + target.branch() + ": " + said);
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
