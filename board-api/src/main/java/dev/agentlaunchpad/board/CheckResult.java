package dev.agentlaunchpad.board;

/** How one run of the project's check ended. On the wire, the name in lower case. */
public enum CheckResult {
  /** It passed. */
  PASSED,
  /** It failed, or ran out of time. */
  FAILED,
  /** It passed on a commit on which it had failed before. */
  FLAKY,
  /** It was stopped, because its answer was no longer needed. */
  CANCELLED
}
