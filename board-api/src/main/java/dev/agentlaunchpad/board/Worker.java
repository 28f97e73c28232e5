package dev.agentlaunchpad.board;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Set;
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
   * Claims the best ready task that fits this agent. With a {@linkplain ClaimOptions#gate gate},
   * that is the best work of others which is at it. An agent that holds a task, or work at that
   * gate, gets it back renewed; any other lease of its own is {@code LEASE_LIMIT}. A task whose
   * repository fails its checks is passed over; that failure is thrown if no other task can be
   * taken.
   */
  NextClaim claimNext(ClaimOptions options);

  /**
   * As {@link #claimNext(ClaimOptions)}, but waits for work to appear, holding no thread. The first
   * try is made before this returns. Cancelling the future ends the wait and claims nothing. The
   * wait outlasts an outage of the store, but fails at once with an error that is not {@linkplain
   * BoardException#isRetryable retryable}.
   *
   * @param limit how long to wait before answering without a task; null for no limit
   */
  CompletableFuture<NextClaim> awaitNext(ClaimOptions options, @Nullable Duration limit);

  /** As {@link Board#claim}, with options. */
  Lease claim(String taskId, ClaimOptions options);

  /** As {@link #claim}, answering as {@link #claimNext} does: with the task and its brief. */
  NextClaim take(String taskId, ClaimOptions options);

  /** Extends the lease, counted from now. */
  Lease renew(String taskId);

  /**
   * Renews only if the lease still ends at {@code expectedExpiry}, so it is safe to replay: a lease
   * that was renewed since is returned as it is. A time that this lease cannot have had is {@code
   * CONFLICT}.
   */
  Lease renew(String taskId, Instant expectedExpiry);

  /**
   * Gives the task or its gate back, at no cost in attempts. The note reaches the task's next
   * brief.
   */
  Task release(String taskId, @Nullable String note);

  /**
   * As {@link #release(String, String)}, and makes the task depend on these others too. Works on
   * tasks of the tasks file.
   *
   * @throws BoardException for a task that is unknown or final, or {@code DEPENDENCY_CYCLE}
   */
  Task release(String taskId, @Nullable String note, Collection<String> waitFor);

  /**
   * Divides the held task into up to 20 children and lets it go, at no cost in attempts. A subtask
   * has only a title, description, criteria, paths and dependencies on its siblings, named by
   * position as in {@link Planner#addTasks}. It inherits the rest, gates included, and earns no
   * shares.
   *
   * @return the children, in order
   * @throws BoardException {@code HOP_LIMIT} if they would lie too deep
   */
  List<Task> split(String taskId, List<TaskSpec> subtasks);

  /**
   * Adds work that was found on the way. It answers the task that this agent holds, earns no
   * shares, and is blocked until a planner accepts it with {@link Planner#unblock}.
   */
  Task fileTask(String title, @Nullable String description);

  /**
   * Adds gates to the task whose lease or gate this agent holds. They stay until a planner clears
   * them. If that sends handed-in work back to an earlier gate, the lease ends.
   *
   * @param target names where the work is to land, or is null to leave that as it is; another than
   *     the task has is {@code CONFLICT}
   */
  Task addGates(String taskId, Set<Gate> gates, @Nullable String target);

  /** What others have said of a task since this agent last claimed it, bounded as in a brief. */
  List<Brief.Note> newComments(String taskId);

  /**
   * Logs that a program has run on a task. Needs no lease, since the run may have outlasted it.
   *
   * @param gate the gate that it ran for; null for an attempt at the task
   * @param output the end of what it printed
   */
  Event recordRun(
      String taskId, @Nullable Gate gate, Duration duration, Usage usage, @Nullable String output);

  /** As the shorter form, with up to 100 {@linkplain Event#denials denials}. */
  Event recordRun(
      String taskId,
      @Nullable Gate gate,
      Duration duration,
      Usage usage,
      List<String> denials,
      @Nullable String output);

  /** As {@link #recordRun}, for one run of the project's check that has ended. */
  Event recordCheck(
      String taskId, Gate gate, Duration duration, CheckResult result, @Nullable String output);

  /**
   * Tells why work cannot pass the gate {@code check} or {@code land}. Needs no lease, and logs an
   * event only if the text changes.
   *
   * @param obstacle the task's {@linkplain Task#reason reason} while it stays at that gate, which
   *     makes it need a person. Null clears it, and restarts the ten minutes after which work that
   *     nobody has taken needs a person.
   * @throws BoardException {@code NOT_READY} if the work is at neither gate
   */
  Task reportWait(String taskId, @Nullable String obstacle);

  /**
   * Stores a task's {@linkplain Task#pullRequest pull request}, and with a stage also that its work
   * waits for it, as {@link #reportWait} does. Needs no lease.
   *
   * @param url an {@code http} or {@code https} address
   * @param stage null leaves any wait as it is
   * @param reason required with a stage
   * @throws BoardException {@code NOT_READY} if there is a stage, and no work at the gate land
   */
  Task reportPullRequest(
      String taskId,
      @Nullable String url,
      @Nullable String head,
      @Nullable PullRequestStage stage,
      @Nullable String reason);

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
