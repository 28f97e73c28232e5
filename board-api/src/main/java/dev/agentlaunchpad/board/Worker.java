package dev.agentlaunchpad.board;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The calls of one agent. Those on a held task throw {@code NOT_CLAIMED} unless this agent's lease
 * on it is live.
 */
public interface Worker {
  /** As {@link #claimNext(ClaimOptions)} with no options. */
  NextClaim claimNext();

  /**
   * Claims the best ready task that fits this agent. An agent that holds a task gets that one back,
   * renewed. A task whose repository fails its checks is passed over; that failure is thrown if no
   * other task can be taken.
   */
  NextClaim claimNext(ClaimOptions options);

  /**
   * As {@link #claimNext(ClaimOptions)}, but waits for work to appear, holding no thread. The first
   * try is made before this returns. Cancelling the future ends the wait and claims nothing.
   *
   * @param limit how long to wait before answering without a task; null for no limit
   */
  CompletableFuture<NextClaim> awaitNext(ClaimOptions options, @Nullable Duration limit);

  /** As {@link Board#claim}, with options. */
  Lease claim(String taskId, ClaimOptions options);

  /** Extends the lease, counted from now. */
  Lease renew(String taskId);

  /**
   * Renews only if the lease still ends at {@code expectedExpiry}, so it is safe to replay: a lease
   * that was renewed since is returned as it is. A time that this lease cannot have had is {@code
   * CONFLICT}.
   */
  Lease renew(String taskId, Instant expectedExpiry);

  /** Gives the task back at no cost in attempts. The note reaches the next brief. */
  Task release(String taskId, @Nullable String note);

  /** Gives the task up at the cost of an attempt. It reopens, or fails if that was the last. */
  Task fail(String taskId, String reason);

  /** Puts an open task, or the one held, on hold until a planner unblocks it. */
  Task block(String taskId, String reason);

  /** As {@link Board#submit}, with a summary, evidence and artifacts, and the commit optional. */
  Outcome complete(String taskId, Completion completion);

  /** Checks the lease, and the task's repository as a claim does. Changes nothing. */
  Lease revalidate(String taskId);

  /** Adds a comment to any task. */
  Event comment(String taskId, String text);

  /** Replaces this agent's card: the capabilities used when a claim names none. */
  Agent register(Collection<String> capabilities);
}
