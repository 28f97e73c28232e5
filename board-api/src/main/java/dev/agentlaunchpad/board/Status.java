package dev.agentlaunchpad.board;

/** Where a task is in its life. On the wire, the name in lower case. */
public enum Status {
  /** Not held; ready once its dependencies are submitted. */
  OPEN,
  /** Under a live lease. */
  CLAIMED,
  /** Handed in and at a {@link Gate}. */
  IN_REVIEW,
  /** Done. Final, and frees its dependents. */
  SUBMITTED,
  /** On hold with a reason, until it is unblocked. */
  BLOCKED,
  /** Out of attempts, until it is recovered. */
  FAILED,
  /** Held after its lease ran out, until it is recovered. */
  EXPIRED,
  /** Given up. Final; its dependents never become ready. */
  CANCELLED;

  /** Whether no transition leads on from here. */
  public boolean isFinal() {
    return this == SUBMITTED || this == CANCELLED;
  }

  /** The kanban column that shows this status. */
  public Column column() {
    return switch (this) {
      case OPEN, BLOCKED, FAILED, EXPIRED -> Column.BACKLOG;
      case CLAIMED -> Column.IN_PROGRESS;
      case IN_REVIEW -> Column.REVIEW;
      case SUBMITTED, CANCELLED -> Column.DONE;
    };
  }
}
