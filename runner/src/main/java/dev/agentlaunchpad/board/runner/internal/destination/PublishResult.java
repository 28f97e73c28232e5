package dev.agentlaunchpad.board.runner.internal.destination;

/** What came of an attempt to move the target. */
public sealed interface PublishResult {
  record Moved() implements PublishResult {}

  /** The target has left the tip that was checked. */
  record Stale() implements PublishResult {}

  /** Something of the person's is in the way, for now. */
  record Blocked(String reason) implements PublishResult {}

  /** The destination has the work, and moves the target when others have agreed. */
  record Pending(String reason) implements PublishResult {}
}
