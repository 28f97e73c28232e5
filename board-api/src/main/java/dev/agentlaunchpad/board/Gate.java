package dev.agentlaunchpad.board;

/**
 * What handed-in work has to pass, in this order, before it is submitted. It is in review
 * meanwhile. On the wire, the name in lower case.
 */
public enum Gate {
  /** The project's check passes on the work. Needs a commit. */
  CHECK,
  /** Someone else approves it. */
  REVIEW,
  /** It is merged into the target branch, and the check passes there. Needs a commit. */
  LAND
}
