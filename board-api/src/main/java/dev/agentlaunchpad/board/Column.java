package dev.agentlaunchpad.board;

/** The kanban view of {@link Status}. */
public enum Column {
  /** Open, blocked, failed and expired tasks. */
  BACKLOG,
  /** Claimed tasks. */
  IN_PROGRESS,
  /** Tasks in review. */
  REVIEW,
  /** Submitted and cancelled tasks. */
  DONE
}
