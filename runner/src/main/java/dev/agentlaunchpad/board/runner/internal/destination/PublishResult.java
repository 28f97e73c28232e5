package dev.agentlaunchpad.board.runner.internal.destination;

/** What came of an attempt to move the target. */
public sealed interface PublishResult {
  record Moved(String tip) implements PublishResult {}

  /** The target has left the tip that was checked. */
  record Stale() implements PublishResult {}

  /** Something of the person's is in the way, for now. */
  record Blocked(String reason) implements PublishResult {}

  /** The work has left the queue for its pull request. */
  record Pending() implements PublishResult {}
}
