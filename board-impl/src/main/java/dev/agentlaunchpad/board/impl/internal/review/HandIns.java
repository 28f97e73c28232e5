package dev.agentlaunchpad.board.impl.internal.review;

import static java.util.Objects.requireNonNull;

import dagger.Lazy;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Outcome;
import dev.agentlaunchpad.board.Recovery;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.impl.internal.claiming.Claims;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.model.Work;
import dev.agentlaunchpad.board.impl.internal.rules.Action;
import dev.agentlaunchpad.board.impl.internal.rules.Attempts;
import dev.agentlaunchpad.board.impl.internal.rules.Editing;
import dev.agentlaunchpad.board.impl.internal.rules.HandIn;
import dev.agentlaunchpad.board.impl.internal.rules.Lifecycle;
import dev.agentlaunchpad.board.impl.internal.workspace.WorkspaceChecks;
import java.util.List;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** The ways in which work is handed in and judged. All of them pass the same checks. */
public final class HandIns {
  private final Claims claims;
  private final Lazy<WorkspaceChecks> workspace;

  @Inject
  HandIns(Claims claims, Lazy<WorkspaceChecks> workspace) {
    this.claims = claims;
    this.workspace = workspace;
  }

  public Outcome submit(Ledger ledger, TaskRecord task, String agentId, Completion completion) {
    claims.claimant(agentId).leaseOn(task);
    State state = checked(ledger, task, agentId, null, completion);
    EventType type =
        state.status() == Status.IN_REVIEW ? EventType.REVIEW_REQUESTED : EventType.SUBMITTED;
    return ledger.record(
        Lifecycle.step(task, Action.SUBMIT, state, ledger.now()),
        type,
        agentId,
        completion.summary());
  }

  public Outcome release(Ledger ledger, TaskRecord task, String agentId, @Nullable String note) {
    claims.claimant(agentId).leaseOn(task);
    return ledger.record(
        Lifecycle.step(task, Action.RELEASE, State.OPEN, ledger.now()),
        EventType.RELEASED,
        agentId,
        note);
  }

  public Outcome approve(Ledger ledger, TaskRecord task, String reviewer, @Nullable String note) {
    return ledger.record(
        HandIn.approve(task, reviewer, ledger.now()), EventType.APPROVED, reviewer, note);
  }

  public Outcome reject(Ledger ledger, TaskRecord task, String reviewer, @Nullable String note) {
    return ledger.record(
        Attempts.sentBack(Lifecycle.step(task, Action.REJECT, State.OPEN, ledger.now())),
        EventType.REJECTED,
        reviewer,
        note);
  }

  public Outcome recover(
      Ledger ledger,
      TaskRecord task,
      @Nullable String actor,
      Recovery recovery,
      Completion completion) {
    Lifecycle.target(task, Action.RECOVER);
    State.Claimed lease = task.lease();
    if (lease != null && claims.boundHere(lease)) {
      Editing.checkNotLeased(task);
    }
    String note = completion.summary();
    State state =
        switch (recovery) {
          case RETRY -> State.OPEN;
          case BLOCKED -> new State.Blocked(note != null ? note : task.reason());
          case CANCELLED -> new State.Cancelled(note);
          case COMPLETED -> {
            Editing.checkNotLeased(task);
            yield checked(ledger, task, requireNonNull(task.lastHolder()), actor, completion);
          }
        };
    TaskRecord recovered = Lifecycle.step(task, Action.RECOVER, state, ledger.now());
    boolean goesOn = recovery == Recovery.RETRY || recovery == Recovery.BLOCKED;
    return ledger.record(
        goesOn ? recovered.withAttempts(0, 0) : recovered, EventType.RECOVERED, actor, note);
  }

  private State checked(
      Ledger ledger,
      TaskRecord task,
      String agentId,
      @Nullable String recoveredBy,
      Completion completion) {
    HandIn.checkEvidence(task, completion.evidence());
    if (task.spec().repository() != null) {
      workspace.get().checkCommits(ledger, task, completion);
    }
    List<Submission.Artifact> artifacts =
        completion.artifacts().isEmpty()
            ? List.of()
            : workspace.get().measure(ledger, task, completion);
    return HandIn.stateWith(
        task,
        new Work(
            agentId,
            ledger.now(),
            completion.commitHash(),
            completion.summary(),
            completion.evidence(),
            artifacts,
            recoveredBy,
            null));
  }
}
