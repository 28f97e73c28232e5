package dev.agentlaunchpad.board.runner.internal.run;

import static java.util.Objects.requireNonNull;

import dagger.assisted.Assisted;
import dagger.assisted.AssistedFactory;
import dagger.assisted.AssistedInject;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.runner.RunState;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.StateTracker;
import dev.agentlaunchpad.board.runner.internal.StopSignal;
import dev.agentlaunchpad.board.runner.internal.attempt.SlotRecovery;
import dev.agentlaunchpad.board.runner.internal.destination.Remote;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.lease.CircuitBreaker;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import dev.agentlaunchpad.board.runner.internal.lease.Role;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspaces;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Keeps one role going: starts its work on a thread, and recovers it when that is cut short. */
final class RoleThread {
  private static final int TROUBLES_IN_A_ROW = 3;

  @AssistedFactory
  interface Factory {
    RoleThread at(Role role, Workspace workspace);
  }

  private final Role role;
  private final Workspace workspace;
  private final HeldLease.Factory leases;
  private final Workspaces workspaces;
  private final SlotRecovery recovery;
  private final CircuitBreaker breaker;
  private final StopSignal stop;
  private final Notices notices;
  private final StateTracker tracker;
  private @Nullable Thread thread;
  private volatile boolean isWorking;

  /** The note with which its workspace has yet to be recovered; null if that is in order. */
  private @Nullable String cutShort;

  private int troubles;

  @AssistedInject
  RoleThread(
      @Assisted Role role,
      @Assisted Workspace workspace,
      HeldLease.Factory leases,
      Workspaces workspaces,
      SlotRecovery recovery,
      CircuitBreaker breaker,
      StopSignal stop,
      Notices notices,
      StateTracker tracker) {
    this.tracker = tracker;
    this.role = role;
    this.workspace = workspace;
    this.leases = leases;
    this.workspaces = workspaces;
    this.recovery = recovery;
    this.breaker = breaker;
    this.stop = stop;
    this.notices = notices;
  }

  Workspace workspace() {
    return workspace;
  }

  boolean isWorking() {
    return isWorking;
  }

  /** Tells whether it is at work now. */
  boolean startIfIdle(boolean mayClaim) throws IOException, InterruptedException {
    if (isWorking) {
      return true;
    }
    tidy();
    NextClaim claim;
    try {
      claim = mayClaim && troubles < TROUBLES_IN_A_ROW ? role.claim(workspace) : null;
    } catch (BoardException e) {
      // The store may have taken the claim before it failed.
      cutShort = "The runner lost touch with the board.";
      throw e;
    }
    if (claim != null) {
      isWorking = true;
      thread = new Thread(() -> work(claim), "taskboard-" + workspace.agentId());
      thread.start();
    }
    return claim != null;
  }

  void end() throws IOException, InterruptedException {
    if (thread != null) {
      thread.join();
    }
    try {
      tidy();
    } catch (BoardException | IOException e) {
      notices.warnOnce("The next run will tidy up. " + e.getMessage());
    } finally {
      workspaces.release(workspace, cutShort == null);
    }
  }

  private void work(NextClaim claim) {
    Task task = requireNonNull(claim.task());
    String agentId = workspace.agentId();
    Gate gate = task.gate();
    tracker.begin(agentId, gate == null ? RunState.Step.ATTEMPT : RunState.Step.REVIEW, task);
    cutShort = "The runner was stopped.";
    try (HeldLease lease = leases.keep(task)) {
      try {
        lease.announce(claim);
        role.work(workspace, claim, lease);
        cutShort = null;
        troubles = 0;
      } catch (IOException | InterruptedException | RuntimeException e) {
        noteTrouble(lease, e);
      }
    } finally {
      tracker.begin(agentId, RunState.Step.IDLE, null);
      isWorking = false;
      stop.wake();
    }
  }

  private void noteTrouble(HeldLease lease, Exception e) {
    boolean isRefusal = e instanceof HeldLease.Abandoned || e instanceof BoardException;
    if (isRefusal && lease.look() != HeldLease.Standing.HELD) {
      lease.tellLost();
    } else if (!(e instanceof HeldLease.Abandoned)) {
      cutShort =
          "The runner could not go on: "
              + (e instanceof Git.Failure || e instanceof Remote.Refusal || isRefusal
                  ? e.getMessage()
                  : e);
      if (++troubles == TROUBLES_IN_A_ROW || e instanceof Remote.Refusal) {
        breaker.halt(cutShort);
      }
    }
  }

  private void tidy() throws IOException, InterruptedException {
    if (cutShort != null) {
      recovery.recover(workspace, cutShort);
      cutShort = null;
    }
  }
}
