package dev.agentlaunchpad.board;

import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Shapes the plan and steers tasks. A call that the task's status does not allow is {@code
 * ILLEGAL_TRANSITION}, or {@code ALREADY_SUBMITTED} for a submitted task.
 */
public interface Planner {
  /**
   * Adds all of these tasks or none. A task without an id gets the next of {@code T1}, {@code T2}…
   * Within the batch, {@code depends_on} and {@code reply_to} may name a task by its id or by its
   * position: {@code #1} is the first.
   *
   * @return one entry for each spec, in order
   * @throws BoardException {@code CONFLICT} for a taken id or a dedupe key with other content,
   *     {@code TASK_NOT_FOUND} for an unknown reference, {@code DEPENDENCY_CYCLE}, {@code
   *     HOP_LIMIT}
   */
  List<Added> addTasks(List<TaskSpec> tasks);

  /**
   * Edits a definition atomically. The id, {@code dedupe_key} and {@code reply_to} cannot change.
   *
   * @param edit changes a builder that holds the present definition; may be run more than once
   * @throws BoardException {@code ALREADY_CLAIMED} under a live lease, {@code ALREADY_SUBMITTED},
   *     or {@code DEFINED_IN_FILE} for a task of the tasks file
   */
  Task updateTask(String taskId, Consumer<TaskSpec.Builder> edit);

  /**
   * Makes one edit to up to 1,024 tasks, or to none of them, under the checks of {@link
   * #updateTask}.
   */
  List<Task> updateTasks(Collection<String> taskIds, TaskEdit edit);

  /**
   * Reserves a task for an agent, or with null lifts the reservation. Works on tasks of the tasks
   * file too, and then overrides the file's assignee until it is lifted.
   */
  Task assign(String taskId, @Nullable String assignee);

  /**
   * Makes the lifecycle call that this move stands for, as this planner's actor and under that
   * call's checks.
   *
   * @param work what is handed in by a move out of {@code in_progress}; its summary is the note of
   *     a release or a verdict
   */
  Outcome move(String taskId, Column to, Completion work);

  /** Reopens a blocked task. The note reaches the next brief. */
  Task unblock(String taskId, @Nullable String note);

  /** Ends an unfinished task for good, and any lease on it. */
  Task cancel(String taskId, @Nullable String reason);

  /** Accepts work in review. Needs an actor; the submitter gets {@code SELF_REVIEW}. */
  Outcome approve(String taskId, @Nullable String note);

  /**
   * Reopens work in review at no cost in attempts. Needs an actor. The note reaches the next brief.
   */
  Task reject(String taskId, @Nullable String note);

  /**
   * Settles a task that failed, is held after an expiry, or is leased to a bound process other than
   * this one.
   *
   * @param work the work for {@link Recovery#COMPLETED}; otherwise its summary is the note
   */
  Outcome recover(String taskId, Recovery recovery, Completion work);

  /** As {@link #recover}, for all tasks that are failed or expired, or for none of them. */
  List<Outcome> recoverAll(Recovery recovery, Completion work);

  /** One task of a batch. */
  interface Added {
    /** The task as it stands. */
    Task task();

    /** False if its dedupe key found the task on the board already. */
    boolean isNew();
  }
}
