package dev.agentlaunchpad.board.impl.internal.rules;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import java.time.Instant;

/** What leases on tasks and on gates have in common. */
public final class Leases {
  private Leases() {}

  public static TaskRecord grant(TaskRecord task, State.Claimed lease, Instant now) {
    if (lease.gate() != null) {
      return Gates.withLease(task, lease, now);
    }
    return Lifecycle.step(task, task.lease() == null ? Action.CLAIM : Action.RENEW, lease, now);
  }

  /** The task as it was before its lease: open, or at its gate. That costs nothing. */
  public static TaskRecord end(TaskRecord task, Action action, Instant now) {
    return task.gate() != null
        ? Gates.withLease(task, null, now)
        : Lifecycle.step(task, action, State.OPEN, now);
  }

  public static TaskRecord revoke(TaskRecord task, Instant now) {
    if (task.status() == Status.SUBMITTED) {
      throw Refusals.alreadySubmitted(task);
    }
    if (task.lease() == null) {
      throw new BoardException(
          ErrorCode.NOT_CLAIMED,
          Refusals.describe(task) + " and nobody holds it, so there is no lease to revoke.");
    }
    Gates.checkNotLanding(task);
    return end(task, Action.REVOKE, now);
  }
}
