package dev.agentlaunchpad.board.impl.internal.claiming;

import dev.agentlaunchpad.board.Brief;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Task;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The answer to a request for work. */
record ClaimAnswer(
    @Override @Nullable Task task,
    @Override @Nullable Brief brief,
    @Override boolean isResumed,
    @Override NextClaim.@Nullable Reason reason,
    @Override @Nullable Instant retryAt,
    @Override boolean isDrained)
    implements NextClaim {

  static NextClaim of(Task task, Brief brief, boolean resumed) {
    return new ClaimAnswer(task, brief, resumed, null, null, false);
  }

  static NextClaim none(NextClaim.Reason reason, @Nullable Instant retryAt, boolean drained) {
    return new ClaimAnswer(null, null, false, reason, retryAt, drained);
  }

  @Override
  public String message() {
    if (reason == null) {
      return isResumed ? "You already held this task; its lease is renewed." : "The task is yours.";
    }
    return switch (reason) {
      case WAITING -> "Nothing is ready for you yet, but more is to come. Wait and ask again.";
      case NO_MATCH ->
          "The ready tasks are reserved for other agents, need other capabilities or are not those asked for.";
      case STUCK ->
          "The tasks that are left cannot move until a person recovers, unblocks or mends one.";
      case DONE -> "Every task is finished.";
    };
  }
}
