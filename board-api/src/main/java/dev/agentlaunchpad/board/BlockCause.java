package dev.agentlaunchpad.board;

/** How a task came to be {@link Status#BLOCKED}. A later release may add causes. */
public enum BlockCause {
  /** A worker filed it, and no planner has accepted it yet. Unblocking accepts it. */
  FILED,

  /** A call put it on hold: a block, a recovery or an import. */
  ON_HOLD,
  /**
   * A planner stopped its handed-in work, which {@link Planner#unblock} can put back at its gate.
   */
  AT_GATE,

  /** Work that it depends on was {@linkplain Planner#revert reverted}. A redo of that lifts it. */
  REVERTED
}
