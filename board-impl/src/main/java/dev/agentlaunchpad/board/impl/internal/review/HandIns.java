package dev.agentlaunchpad.board.impl.internal.review;

import static java.util.Objects.requireNonNull;

import dagger.Lazy;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Outcome;
import dev.agentlaunchpad.board.Recovery;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Verdict;
import dev.agentlaunchpad.board.impl.internal.claiming.Claims;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.EventDetails;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.model.Work;
import dev.agentlaunchpad.board.impl.internal.rules.Action;
import dev.agentlaunchpad.board.impl.internal.rules.Attempts;
import dev.agentlaunchpad.board.impl.internal.rules.Editing;
import dev.agentlaunchpad.board.impl.internal.rules.Gates;
import dev.agentlaunchpad.board.impl.internal.rules.HandInRules;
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
    Lifecycle.target(task, Action.SUBMIT);
    TaskRecord handedIn = handIn(ledger, task, Action.SUBMIT, agentId, null, completion);
    EventType type =
        handedIn.status() == Status.IN_REVIEW ? EventType.REVIEW_REQUESTED : EventType.SUBMITTED;
    return ledger.record(
        handedIn, type, agentId, completion.summary(), EventDetails.at(handedIn.gate()));
  }

  public Outcome judge(Ledger ledger, TaskRecord task, String agentId, Verdict verdict) {
    TaskRecord judged = Gates.judge(task, claims.claimant(agentId), verdict, ledger.now());
    if (verdict.approves()) {
      return ledger.record(
          judged, EventType.APPROVED, agentId, verdict.note(), EventDetails.at(verdict.gate()));
    }
    Outcome rejected =
        ledger.record(
            judged, EventType.REJECTED, agentId, verdict.note(), EventDetails.keeping(task));
    if (!verdict.blocks()) {
      return rejected;
    }
    State blocked = new State.Blocked(verdict.note());
    return ledger.record(
        Lifecycle.step(judged, Action.BLOCK, blocked, ledger.now()),
        EventType.BLOCKED,
        agentId,
        verdict.note());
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
    TaskRecord recovered =
        switch (recovery) {
          case RETRY -> recoverTo(State.OPEN, task, ledger).withAttempts(0, 0);
          case BLOCKED ->
              recoverTo(new State.Blocked(note != null ? note : task.reason()), task, ledger)
                  .withAttempts(0, 0);
          case CANCELLED -> recoverTo(new State.Cancelled(note), task, ledger);
          case COMPLETED -> {
            Editing.checkNotLeased(task);
            yield Attempts.attendedTo(
                handIn(
                    ledger,
                    task,
                    Action.RECOVER,
                    requireNonNull(task.lastHolder()),
                    actor,
                    completion));
          }
        };
    return ledger.record(recovered, EventType.RECOVERED, actor, note);
  }

  private static TaskRecord recoverTo(State state, TaskRecord task, Ledger ledger) {
    return Lifecycle.step(task, Action.RECOVER, state, ledger.now());
  }

  private TaskRecord handIn(
      Ledger ledger,
      TaskRecord task,
      Action action,
      String agentId,
      @Nullable String recoveredBy,
      Completion completion) {
    TaskRecord accepted = HandInRules.accept(task, completion);
    if (task.spec().repository() != null) {
      workspace.get().checkCommits(ledger, task, completion);
    }
    List<Submission.Artifact> artifacts =
        completion.artifacts().isEmpty()
            ? List.of()
            : workspace.get().measure(ledger, task, completion);
    Work work =
        new Work(
            agentId,
            ledger.now(),
            completion.commitHash(),
            completion.summary(),
            completion.evidence(),
            artifacts,
            recoveredBy,
            completion.isAlreadyDone() && completion.commitHash() == null,
            List.of(),
            null);
    return HandInRules.advance(accepted, action, work, ledger.now());
  }
}
