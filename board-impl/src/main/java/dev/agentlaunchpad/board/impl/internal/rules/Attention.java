package dev.agentlaunchpad.board.impl.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Column;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import java.time.Instant;
import java.util.Comparator;
import java.util.Set;

/** Which unfinished tasks need a person, and in which order people see tasks. */
public final class Attention {
  private static final int SETBACKS_IN_A_ROW = 3;

  private Attention() {}

  /** Whether this task needs a person for its own sake, and not for what it waits for. */
  public static boolean isNeeded(TaskRecord task) {
    return switch (task.status()) {
      case IN_REVIEW, BLOCKED, FAILED, EXPIRED -> true;
      case OPEN, CLAIMED -> task.setbacks() >= SETBACKS_IN_A_ROW;
      case SUBMITTED, CANCELLED -> false;
    };
  }

  /**
   * By column. In the backlog, what can move comes first; in the others, what has been there
   * longest.
   */
  public static Comparator<TaskRecord> boardOrder(Instant now, Set<String> stranded) {
    return Comparator.<TaskRecord, Column>comparing(task -> task.status().column())
        .thenComparingLong(task -> placeInColumn(task, now, stranded))
        .thenComparing(Readiness.ORDER);
  }

  private static long placeInColumn(TaskRecord task, Instant now, Set<String> stranded) {
    return switch (task.status()) {
      case OPEN -> Readiness.isReady(task, now) ? 0 : stranded.contains(task.id()) ? 2 : 1;
      case BLOCKED -> 3;
      case FAILED -> 4;
      case EXPIRED -> 5;
      case CLAIMED -> requireNonNull(task.lease()).claimedAt().toEpochMilli();
      case IN_REVIEW, SUBMITTED, CANCELLED -> task.updatedAt().toEpochMilli();
    };
  }
}
