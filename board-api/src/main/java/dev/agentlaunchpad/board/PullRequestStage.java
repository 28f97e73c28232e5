package dev.agentlaunchpad.board;

/** How far work is that waits at the gate {@code land} for a pull request to be merged. */
public enum PullRequestStage {
  /** Its branch is pushed, and the pull request may or may not have been opened. */
  PUSHED,
  /** The pull request has the work, and waits for the forge. */
  OPEN,
  /** The pull request has the work, and waits for a person to review or merge it. */
  NEEDS_PERSON
}
