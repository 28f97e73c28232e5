package dev.agentlaunchpad.board.impl.internal.rules;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.model.Work;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What every path to a finished task has to pass. */
public final class HandInRules {
  private HandInRules() {}

  /** Refuses evidence that names an unknown criterion or leaves one uncovered. */
  private static void checkEvidence(TaskRecord task, List<Evidence> evidence) {
    Set<String> criteria = new LinkedHashSet<>();
    for (Criterion criterion : task.spec().criteria()) {
      criteria.add(criterion.id());
    }
    List<String> uncovered = new ArrayList<>(criteria);
    for (Evidence entry : evidence) {
      String criterion = entry.criterion();
      if (criterion != null && !criteria.contains(criterion)) {
        throw Checks.invalid(
            "evidence names the criterion \"%s\", but the criteria of \"%s\" are: %s."
                .formatted(
                    criterion,
                    task.id(),
                    criteria.isEmpty() ? "none" : String.join(", ", criteria)));
      }
      uncovered.remove(criterion);
    }
    if (!uncovered.isEmpty()) {
      throw new BoardException(
          ErrorCode.EVIDENCE_MISSING,
          Refusals.name(task)
              + " has no evidence for these criteria: "
              + String.join(", ", uncovered)
              + ". Give evidence, with an entry that names each.");
    }
  }

  /** Whether the task may be handed in without a commit, and then skips the gates that need one. */
  static boolean needsNoCommit(TaskRecord task) {
    return task.spec().noCode() || task.children().total() > 0;
  }

  private static boolean needsCommit(TaskRecord task) {
    Set<Gate> gates = task.gates();
    return !needsNoCommit(task) && (gates.contains(Gate.CHECK) || gates.contains(Gate.LAND));
  }

  /**
   * The task as it gains children. They would free an attempt under way from its commit, so that
   * gets a review, as with {@code already_done}.
   */
  public static TaskRecord gainingChildren(TaskRecord task) {
    return TaskRecord.isAttemptUnderWay(task.status()) && task.work() == null && needsCommit(task)
        ? Gates.agree(task, Set.of(Gate.REVIEW))
        : task;
  }

  /** The task under the gates that this completion has to pass, or a refusal of what it lacks. */
  public static TaskRecord accept(TaskRecord task, Completion completion) {
    checkEvidence(task, completion.evidence());
    if (task.children().unfinished() > 0) {
      throw new BoardException(
          ErrorCode.NOT_READY,
          Refusals.name(task) + " has subtasks that are not finished. Release it until they are.");
    }
    if (completion.commitHash() != null || !needsCommit(task)) {
      return task;
    }
    if (!completion.isAlreadyDone()) {
      throw Checks.invalid(
          "commit_hash is missing, and the gates of \"%s\" (%s) need a commit. Give it, or say already_done if an earlier task covered the work."
              .formatted(task.id(), String.join(", ", Wire.words(task.gates()))));
    }
    return Gates.agree(task, Set.of(Gate.REVIEW));
  }

  /** The task with this work at its next gate, or submitted if none is left. */
  public static TaskRecord advance(TaskRecord task, Action action, Work work, Instant now) {
    if (work.yetToPass(task.gates()).isEmpty()) {
      return Lifecycle.step(task, action, new State.Submitted(work, /* byBoard= */ false), now);
    }
    State atGate = new State.InReview(work, now, null, null);
    return task.status() == Status.IN_REVIEW
        ? task.withState(atGate, now)
        : Lifecycle.step(task, action, atGate, now);
  }
}
