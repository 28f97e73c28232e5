package dev.agentlaunchpad.board.impl.internal.planning;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.BlockCause;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.EventDetails;
import dev.agentlaunchpad.board.impl.internal.model.EventRecord;
import dev.agentlaunchpad.board.impl.internal.model.GateTerms;
import dev.agentlaunchpad.board.impl.internal.model.Index;
import dev.agentlaunchpad.board.impl.internal.model.Keys;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.rules.Action;
import dev.agentlaunchpad.board.impl.internal.rules.Attempts;
import dev.agentlaunchpad.board.impl.internal.rules.Gates;
import dev.agentlaunchpad.board.impl.internal.rules.Lifecycle;
import dev.agentlaunchpad.board.impl.internal.rules.Refusals;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How a task is put on hold, and goes on afterwards. */
public final class Blocking {
  private Blocking() {}

  /** The event keeps any handed-in work, so that it need not be done again. */
  public static Task block(
      Ledger ledger, TaskRecord task, @Nullable String reason, @Nullable String actor) {
    return block(ledger, task, BlockCause.ON_HOLD, reason, actor);
  }

  static Task block(
      Ledger ledger,
      TaskRecord task,
      BlockCause cause,
      @Nullable String reason,
      @Nullable String actor) {
    Gates.checkNotLanding(task);
    State hold =
        task.state() instanceof State.InReview review
            ? new State.Blocked(BlockCause.AT_GATE, reason, review.waiting())
            : new State.Blocked(cause, reason);
    TaskRecord held = Lifecycle.step(task, Action.BLOCK, hold, ledger.now());
    return ledger.record(held, EventType.BLOCKED, actor, reason, EventDetails.keeping(task)).task();
  }

  /** A worker's block, which stops nobody else's work. The caller has checked the lease. */
  public static Task blockOwn(Ledger ledger, TaskRecord task, String reason, String agentId) {
    if (task.status() == Status.IN_REVIEW) {
      throw new BoardException(
          ErrorCode.ILLEGAL_TRANSITION,
          Refusals.name(task) + " is handed in, so only a planner can block it.");
    }
    return block(ledger, task, reason, agentId);
  }

  public static void unblock(
      Ledger ledger, TaskRecord task, @Nullable String note, @Nullable String actor) {
    // A note is for an agent, and only a new attempt reads it.
    EventRecord stop = note == null ? stopAtGate(ledger, task) : null;
    TaskRecord next;
    if (stop == null) {
      next = Lifecycle.step(task, Action.UNBLOCK, State.OPEN, ledger.now());
    } else {
      State.Wait wait = ((State.Blocked) task.state()).waiting();
      State atGate =
          new State.InReview(requireNonNull(stop.details().work()), ledger.now(), null, wait);
      next = Lifecycle.step(task, Action.UNBLOCK, atGate, ledger.now());
      next =
          next.withTerms(
              next.terms()
                  .agreeingTo(
                      GateTerms.union(ledger.meta().gates(), Set.of(requireNonNull(stop.gate())))));
    }
    ledger.record(
        Attempts.attendedTo(next), EventType.UNBLOCKED, actor, note, EventDetails.at(next.gate()));
  }

  /** Whether this event has work that was handed in and has not gone back to its gate since. */
  public static boolean endsHandIn(Ledger ledger, TaskRecord task, EventRecord event) {
    if (event.submission() == null || event.type() != EventType.BLOCKED) {
      return event.submission() != null;
    }
    String after = Index.ATTEMPTS.under(task.id()) + Keys.number(event.sequence() + 1);
    EventRecord next = ledger.eventsOf(task, Index.ATTEMPTS).from(after).first();
    return next == null || next.type() != EventType.UNBLOCKED || next.gate() == null;
  }

  /** The event that took the work from its gate, if that work still answers the task. */
  private static @Nullable EventRecord stopAtGate(Ledger ledger, TaskRecord task) {
    EventRecord last = ledger.eventsOf(task, Index.ATTEMPTS).backwards().first();
    boolean stands =
        task.state() instanceof State.Blocked hold
            && hold.cause() == BlockCause.AT_GATE
            && !task.isWaiting()
            && last != null
            && last.details().work() != null
            && last.time().equals(task.updatedAt());
    return stands ? last : null;
  }
}
