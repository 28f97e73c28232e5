package dev.agentlaunchpad.board;

/** How a planner settles a task that cannot go on by itself. */
public enum Recovery {
  /** Reopen it, with all its attempts. */
  RETRY,
  /** Hand it in for its last holder, under the checks of a completion, review included. */
  COMPLETED,
  /** Put it on hold. */
  BLOCKED,
  /** Give it up. */
  CANCELLED
}
