package dev.agentlaunchpad.board.impl.internal.rules;

import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.model.Work;
import java.time.Instant;

/**
 * A parent that is only a heading over its children has no work of its own, so the board submits
 * it.
 */
public final class Headings {
  private static final String BOARD = "taskboard";

  private Headings() {}

  /** Whether nothing in the record asks for more than its children have done. */
  public static boolean isFinished(TaskRecord task) {
    return task.status() == Status.OPEN
        && !task.isHidden()
        && !task.isWaiting()
        && task.children().submitted() > 0
        && asksNothing(task.spec())
        && !task.gates().contains(Gate.REVIEW);
  }

  static boolean asksNothing(TaskSpec parent) {
    return parent.criteria().isEmpty() && !parent.review();
  }

  public static TaskRecord close(TaskRecord task, Instant now) {
    Work work = Work.without(BOARD, now, "Its subtasks are finished.");
    return Lifecycle.step(task, Action.CLOSE, new State.Submitted(work, /* byBoard= */ true), now);
  }
}
