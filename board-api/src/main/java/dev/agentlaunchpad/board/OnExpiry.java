package dev.agentlaunchpad.board;

/** What becomes of a task whose lease runs out. */
public enum OnExpiry {
  /** It opens again, if it has attempts left. */
  REOPEN,
  /** It waits for a planner: for work that is not safe to start twice. */
  HOLD
}
