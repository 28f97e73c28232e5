package dev.agentlaunchpad.board.impl.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.PullRequestStage;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Set;

/** Which unfinished tasks need a person, and in which order people see tasks. */
public final class Attention {
  private static final int SETBACKS_IN_A_ROW = 3;

  /** A check or a landing is for a program, which has this long to come. */
  private static final Duration UNTAKEN = Duration.ofMinutes(10);

  private Attention() {}

  /**
   * Whether this unfinished task needs a person for its own sake, and not for what it waits for.
   */
  public static boolean isNeeded(TaskRecord task, Instant now) {
    return task.setbacks() >= SETBACKS_IN_A_ROW
        || switch (task.status()) {
          case BLOCKED, FAILED, EXPIRED -> true;
          case IN_REVIEW ->
              task.pullRequestStage() != null
                  ? task.pullRequestStage() == PullRequestStage.NEEDS_PERSON
                  : task.reason() != null || (task.lease() == null && isUntaken(task, now));
          default -> false;
        };
  }

  private static boolean isUntaken(TaskRecord task, Instant now) {
    return task.gate() == Gate.REVIEW
        || !now.isBefore(((State.InReview) task.state()).since().plus(UNTAKEN));
  }

  /**
   * By column. In the backlog, what can move comes first; in the others, what has been there
   * longest.
   */
  public static Comparator<TaskRecord> boardOrder(Instant now, Set<String> stranded) {
    // The class-data archive cannot hold the serializable lambdas of Comparator.comparing.
    return (a, b) -> {
      int order = a.status().column().compareTo(b.status().column());
      if (order == 0) {
        order = Long.compare(placeInColumn(a, now, stranded), placeInColumn(b, now, stranded));
      }
      return order != 0 ? order : Readiness.ORDER.compare(a, b);
    };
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
