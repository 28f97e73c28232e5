package dev.agentlaunchpad.board;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads. Each sees one consistent state of the board, with expiries applied, and writes nothing.
 */
public interface Queries {
  /** Every task, by id. Holds the whole board in memory; {@link #search} pages. */
  List<Task> tasks();

  /**
   * Every task that matches, by id, as an outline: without its description, its criteria and what
   * was written of its work. Those may be long, and a list of outlines stays small.
   */
  List<Task> outlines(TaskFilter filter);

  /**
   * What {@link Board#listTasks(String)} gives, or with null {@link Board#listTasks()}, as
   * {@linkplain #outlines outlines}.
   */
  List<Task> readyOutlines(@Nullable String agentId);

  /**
   * The task that a claim would take next: this agent's claim, or with null the best ready task.
   */
  Optional<Task> nextTask(@Nullable String agentId, ClaimOptions options);

  /** The tasks that match, by id. */
  Page<Task> search(TaskFilter filter, PageRequest page);

  /** The submitted and cancelled tasks that match, the latest first. */
  Page<Task> finished(TaskFilter filter, PageRequest page);

  /** As {@link Board#status}, but empty if there is no such task. */
  Optional<Task> find(String taskId);

  /** The task that was added with this {@code dedupe_key}, whatever has become of it since. */
  Optional<Task> withDedupeKey(String dedupeKey);

  /** What a newcomer to this task needs to know. */
  Brief brief(String taskId);

  /** The tasks that redo or revert this one, by id. */
  List<Task> followUps(String taskId);

  /** The events that keep a task's earlier hand-ins, newest first: see {@link Event#submission}. */
  Page<Event> earlierHandIns(String taskId, PageRequest page);

  /**
   * What a commit that was handed in for this task changes, since it left the task's target or else
   * the branch that is checked out. Once the submission has landed, its own commit shows what the
   * landed commit changes. A commit whose last paragraph names its only parent, as {@code Base:
   * HASH}, is compared with that. Asks git, in the task's repository or else the project's.
   *
   * @throws BoardException {@code TASK_NOT_FOUND}, {@code COMMIT_NOT_FOUND} and the repository
   *     checks
   */
  Diff diff(String taskId, String commitHash);

  /** As {@link #diff(String, String)}, in this folder's repository, wherever it lies. */
  Diff diff(String taskId, String commitHash, Path folder);

  /** The gates that every task has to pass, in order. */
  List<Gate> gates();

  /** A task's events, newest first. They outlive the task. */
  Page<Event> history(String taskId, PageRequest page);

  /** The event log, oldest first. A cursor is the decimal sequence number to go on after. */
  Page<Event> events(EventFilter filter, PageRequest page);

  /** The sequence number of the newest event, or 0. */
  long lastSequence();

  /** Every agent that has acted or registered, by id. */
  Page<Agent> agents(PageRequest page);

  /** Progress, leases, shares and what needs a person. Reads no finished task. */
  Summary summary();

  /** The longest chain of unfinished tasks, in the order they have to be done. */
  List<String> criticalPath();

  /**
   * The unfinished tasks that could never become ready if this one were cancelled, the nearest
   * first.
   */
  List<String> strandedByCancel(String taskId);

  /** The lifecycle: every change of status that the board allows. */
  List<Transition> transitions();

  /** The transitions that start from this task's status and apply to it. */
  List<Transition> transitions(String taskId);

  /** The time by the board's clock, which may be its database's. */
  Instant now();

  /**
   * Calls the listener soon after any process changes a task or a lease runs out. Changes close
   * together may give one call. Listeners share one thread, so they must not block. What one throws
   * becomes a warning.
   */
  Subscription watch(Runnable listener);

  /**
   * Delivers each event after this sequence number, in order, on the thread of {@link #watch}.
   * After a restore or a reset it starts again from the first event of the new log.
   */
  Subscription follow(EventFilter filter, long afterSequence, Consumer<Event> listener);
}
