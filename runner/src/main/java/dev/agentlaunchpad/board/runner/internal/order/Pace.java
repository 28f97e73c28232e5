package dev.agentlaunchpad.board.runner.internal.order;

/**
 * The mean times of a run, in seconds, and the decision that rests on them: whether a job should
 * stay free for a task that is about to become ready. {@code ScheduleTest} measures what that
 * gains.
 */
record Pace(double attempt, double check, int jobs) {
  /** Allows for the merge and the landing, which no measured time includes. */
  private static final double GRACE_SECONDS = 1;

  /**
   * Whether work that has been in the queue for so long should land before another attempt could
   * end. Work that is overdue may be stuck, so nothing waits for it.
   */
  boolean landsSoon(double secondsInQueue) {
    return check - secondsInQueue < attempt && secondsInQueue < 2 * check + GRACE_SECONDS;
  }

  /** Whether a chain of this many tasks takes longer than the jobs need for all that is left. */
  boolean isCritical(int chain, int tasksLeft) {
    return chain * (attempt + check) > tasksLeft * attempt / jobs + check;
  }
}
