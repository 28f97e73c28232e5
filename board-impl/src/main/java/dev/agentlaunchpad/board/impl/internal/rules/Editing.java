package dev.agentlaunchpad.board.impl.internal.rules;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.internal.TaskField;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** When a task's definition may change. */
public final class Editing {
  private Editing() {}

  /** Refuses a task that the tasks file owns. */
  public static void checkOwnedByBoard(TaskRecord task, String verb) {
    if (task.isFromFile()) {
      throw new BoardException(
          ErrorCode.DEFINED_IN_FILE,
          Refusals.name(task)
              + " comes from the tasks file; "
              + verb
              + " it there, and the board will follow.");
    }
  }

  /**
   * Refuses an edit of a task of the tasks file, unless it only takes away dependencies that the
   * board added.
   */
  public static void checkOnlyUndoes(TaskRecord task, TaskSpec edited) {
    Set<String> written = new HashSet<>(task.definition().dependsOn());
    Set<String> kept = Set.copyOf(edited.dependsOn());
    List<String> left =
        task.spec().dependsOn().stream()
            .filter(id -> kept.contains(id) || written.contains(id))
            .toList();
    if (!edited.equals(task.spec().toBuilder().dependsOn(left).build())) {
      checkOwnedByBoard(task, "edit");
    }
  }

  /** Refuses a task that an agent is working on. */
  public static void checkNotLeased(TaskRecord task) {
    State.Claimed lease = task.lease();
    if (lease != null) {
      throw new BoardException(
          ErrorCode.ALREADY_CLAIMED,
          "%s is held by \"%s\" until %s. Change it once the lease has ended."
              .formatted(Refusals.name(task), lease.agentId(), Wire.time(lease.expiresAt())));
    }
  }

  /** Refuses a task that is submitted or cancelled, and returns any other. */
  public static TaskRecord checkUnfinished(TaskRecord task) {
    if (task.status() == Status.SUBMITTED) {
      throw Refusals.alreadySubmitted(task);
    }
    if (task.status() == Status.CANCELLED) {
      throw new BoardException(
          ErrorCode.ILLEGAL_TRANSITION,
          Refusals.describe(task) + ", and that is final. Add a new task, or redo it.");
    }
    return task;
  }

  /** Refuses a task that was given up, or handed in against the definition that it has. */
  public static void checkStillToDo(TaskRecord task) {
    checkUnfinished(task);
    if (task.status() == Status.IN_REVIEW) {
      throw new BoardException(
          ErrorCode.ILLEGAL_TRANSITION,
          Refusals.describe(task) + ". Reject it first to change it.");
    }
  }

  /** Refuses a task that others depend on. */
  public static void checkNoDependents(TaskRecord task, List<String> dependents) {
    if (!dependents.isEmpty()) {
      throw new BoardException(
          ErrorCode.HAS_DEPENDENTS,
          Refusals.name(task)
              + " is a dependency or the parent of "
              + Refusals.some(dependents)
              + ". Change or delete those first.");
    }
  }

  /** The task reserved for an agent or for none. The tasks file's definition is left as it is. */
  public static TaskRecord assign(TaskRecord task, @Nullable String assignee, Instant now) {
    checkStillToDo(task);
    State.Claimed lease = task.lease();
    if (lease != null && assignee != null && !assignee.equals(lease.agentId())) {
      checkNotLeased(task);
    }
    if (!task.isFromFile()) {
      return task.withSpec(task.spec().toBuilder().assignee(assignee).build(), now);
    }
    if (assignee == null && task.assignedTo() == null && task.assignee() != null) {
      checkOwnedByBoard(task, "remove the assignee of");
    }
    return task.withAssignedTo(assignee, now);
  }

  /**
   * The keys of the fields in which an edit differs, none of which may be one that identifies the
   * task.
   */
  public static List<String> changedFields(TaskSpec before, TaskSpec after) {
    Map<String, Object> old = before.toFields();
    Map<String, Object> edited = after.toFields();
    return Stream.of(TaskField.values())
        .filter(field -> !Objects.equals(old.get(field.key()), edited.get(field.key())))
        .map(field -> field.checkEditable().key())
        .toList();
  }
}
