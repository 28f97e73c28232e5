package dev.agentlaunchpad.board;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * One board: the four core calls, and views for everything else.
 *
 * <p>A board is thread-safe. Every call is atomic, also among processes that share the store, and a
 * change is durable before its call returns. A refusal is a {@link BoardException} and changes
 * nothing. Malformed input is {@link ErrorCode#INVALID_INPUT}, checked before anything else.
 */
public interface Board extends AutoCloseable {
  /** Every ready task: by priority up, then reward shares down, then id by code point. */
  List<Task> listTasks();

  /** As {@link #listTasks()}, with the task that this agent holds sorted in. */
  List<Task> listTasks(String agentId);

  /**
   * Leases a task to an agent. Claiming the task that one holds renews its lease from now.
   *
   * @throws BoardException the first that applies of {@code TASK_NOT_FOUND}, {@code
   *     ALREADY_SUBMITTED}, {@code ALREADY_CLAIMED}, {@code NOT_READY}, {@code LEASE_LIMIT}, {@code
   *     NOT_ASSIGNEE}, {@code MISSING_CAPABILITY}, {@code PATH_CONFLICT} and the repository checks
   */
  Lease claim(String taskId, String agentId);

  /**
   * Hands in a held task and ends its lease. The task is then submitted, or in review if it has
   * gates. A task with criteria needs evidence.
   *
   * @param commitHash exactly 40 lowercase hexadecimal digits
   * @throws BoardException the first that applies of {@code TASK_NOT_FOUND}, {@code
   *     ALREADY_SUBMITTED}, {@code NOT_CLAIMED}, {@code EVIDENCE_MISSING} and the repository checks
   */
  Task submit(String taskId, String agentId, String commitHash);

  /** As {@link #submit(String, String, String)}, with evidence. */
  Task submit(String taskId, String agentId, String commitHash, List<Evidence> evidence);

  /** One task as it stands now, or {@code TASK_NOT_FOUND}. */
  Task status(String taskId);

  /** What this agent can do. A view holds no state and costs nothing to make. */
  Worker worker(String agentId);

  /** Planning calls whose events name no actor. */
  Planner planner();

  /** Planning calls made in this actor's name. */
  Planner planner(String actor);

  /** Reads, and ways to follow changes. */
  Queries queries();

  /** Calls on the board as a whole. */
  Admin admin();

  /** The access tokens of network callers. */
  Tokens tokens();

  /** A host's own entries under this name, kept in the board's store. */
  SideTable sideTable(String name);

  /** The folder that relative paths start at, and whose repository has the work. */
  Path projectFolder();

  /** Whether every change is refused with {@code READ_ONLY}. */
  boolean isReadOnly();

  /**
   * Runs calls in order and lets them share one sync. Each succeeds or fails by itself, as if they
   * had been made one after the other.
   *
   * <p>A call may be run twice, and what it sees is durable only once this method returns. So it
   * should use this board, return what it learnt, let exceptions pass and do nothing else.
   *
   * @return one finished future for each call, with its result or its exception
   */
  <T> List<CompletableFuture<T>> together(List<? extends Supplier<T>> calls);

  /** Ends waits, subscriptions and keep-alive renewals, and closes the store. Leases stay. */
  @Override
  void close();
}
