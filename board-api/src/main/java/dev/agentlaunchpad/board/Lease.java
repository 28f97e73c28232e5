package dev.agentlaunchpad.board;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One agent's hold on one task. */
public interface Lease {
  /** The task held. */
  String taskId();

  /** The holder. */
  String agentId();

  /** When the task was claimed. Renewals leave this as it is. */
  Instant claimedAt();

  /** The first instant at which the lease has run out. */
  Instant expiresAt();

  /** The time that was left when this was read, by the board's clock. */
  Duration remaining();

  /** The work tree that the claim checked; null for a task without a repository. */
  @Nullable String worktree();

  /** The gate that is leased; null if the task itself is. */
  @Nullable Gate gate();
}
