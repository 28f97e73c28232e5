package dev.agentlaunchpad.board;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Shapes the plan and steers tasks. A call that the task's status does not allow is {@code
 * ILLEGAL_TRANSITION}, or {@code ALREADY_SUBMITTED} for a submitted task.
 */
public interface Planner {
  /**
   * This planner, for a decision that rests on a task as it was read. Each call is {@code CONFLICT}
   * unless the task still has that {@link Task#revision}, which is checked atomically with it.
   */
  Planner expecting(String taskId, String revision);

  /**
   * Adds all of these tasks or none. A task without an id gets the next of {@code T1}, {@code T2}…
   * Within the batch, {@code depends_on}, {@code parent} and {@code reply_to} may name a task by
   * its id or by its position: {@code #1} is the first.
   *
   * @return one entry for each spec, in order
   * @throws BoardException {@code CONFLICT} for a taken id or a dedupe key with other content,
   *     {@code TASK_NOT_FOUND} for an unknown reference, {@code DEPENDENCY_CYCLE}, {@code
   *     HOP_LIMIT}
   */
  List<Added> addTasks(List<TaskSpec> tasks);

  /** What {@link #addTasks} would add, or its refusal. Changes nothing. */
  Preview previewTasks(List<TaskSpec> tasks);

  /**
   * Edits a definition atomically. The id, {@code dedupe_key}, {@code reply_to}, {@code redoes} and
   * {@code reverts} cannot change.
   *
   * @param edit changes a builder that holds the present definition; may be run more than once
   * @throws BoardException {@code ALREADY_CLAIMED} under a live lease, {@code ALREADY_SUBMITTED},
   *     or {@code DEFINED_IN_FILE} for a task of the tasks file
   */
  Task updateTask(String taskId, Consumer<TaskSpec.Builder> edit);

  /**
   * Makes one edit to up to 1,024 tasks, or to none of them, under the checks of {@link
   * #updateTask}. From a task of the tasks file it can take what the board has added: gates and
   * dependencies.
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

  /**
   * Puts all of up to 1,024 tasks on hold or none, be they open, held or at a gate. It ends
   * anyone's lease, and costs no attempt.
   *
   * @throws BoardException {@code ALREADY_CLAIMED} under a lease to land one
   */
  List<Task> block(Collection<String> taskIds, @Nullable String reason);

  /**
   * Reopens a blocked task. The note reaches the next brief. Work that was blocked at a gate goes
   * back there instead, unless there is a note or the task has changed since.
   */
  Task unblock(String taskId, @Nullable String note);

  /** As {@link #unblock(String, String)}, for all of up to 1,024 tasks or none. */
  List<Task> unblock(Collection<String> taskIds, @Nullable String note);

  /** Ends an unfinished task for good, and any lease on it but one to land it. */
  Task cancel(String taskId, @Nullable String reason);

  /**
   * Cancels all of up to 1,024 tasks or none, and if asked every unfinished task beneath them.
   * Returns them all.
   */
  List<Task> cancel(Collection<String> taskIds, @Nullable String reason, boolean withChildren);

  /**
   * Ends anyone's lease on a task or its gate, at no cost in attempts.
   *
   * @throws BoardException {@code NOT_CLAIMED} without a live lease, {@code ALREADY_CLAIMED} under
   *     one to land it
   */
  Task revoke(String taskId, String reason);

  /**
   * As {@link #revoke(String, String)}. If asked, it lifts the reservation in the same step, under
   * the checks of {@link #assign}.
   */
  Task revoke(String taskId, String reason, boolean unassign);

  /**
   * Adds a follow-up to a submitted or cancelled task, which stays as it is. The follow-up has the
   * same definition and gates, and its brief has the reason and the earlier work.
   */
  Redo redo(String taskId, String reason);

  /**
   * Adds a task that undoes a submitted task's commit, under the same gates, and blocks the open
   * dependents. A later {@link #redo} waits for it, and unblocks them.
   *
   * @throws BoardException {@code ILLEGAL_TRANSITION} unless it is submitted with a commit, {@code
   *     CONFLICT} if it has a revert that is not cancelled
   */
  Revert revert(String taskId, String reason);

  /** Sets the gates that every task has to pass. An attempt under way keeps those that it had. */
  void setGates(Set<Gate> gates);

  /**
   * Passes work through the gate that it is at, or sends it back. Needs an actor, but no lease.
   *
   * @throws BoardException {@code CONFLICT} for another hand-in than the one expected, {@code
   *     ILLEGAL_TRANSITION} at another gate, {@code ALREADY_CLAIMED} under someone else's lease,
   *     {@code SELF_REVIEW} for an approval of one's own work
   */
  Outcome judge(String taskId, Verdict verdict);

  /** As {@link #judge} with an approval at {@link Gate#REVIEW}. */
  Outcome approve(String taskId, @Nullable String note);

  /** As {@link #judge} with a rejection at {@link Gate#REVIEW}, which costs no attempt. */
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

  /** A batch that has not been added. */
  interface Preview {
    /** The tasks as they would stand. */
    List<Task> tasks();

    /** Their shape, by the links among them. */
    PlanShape shape();
  }

  /** One task of a batch. */
  interface Added {
    /** The task as it stands. */
    Task task();

    /** False if its dedupe key found the task on the board already. */
    boolean isNew();
  }
}
