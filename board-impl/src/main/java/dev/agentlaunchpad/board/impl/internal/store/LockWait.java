package dev.agentlaunchpad.board.impl.internal.store;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * One wait for the writer's lock of a board. It is polled, as a blocking lock has no time limit.
 */
public final class LockWait {
  public static final Duration PATIENCE = Duration.ofSeconds(30);

  /** Names no lock file, since removing one is never the cure. */
  public static final String GAVE_UP =
      "another process has been writing for "
          + PATIENCE.toSeconds()
          + " s; try again when it is done, or resume or end it if it is stopped";

  private static final long LONGEST_PAUSE_NANOS = 2_000_000;

  private final long deadline;
  private long pauseNanos = 50_000;

  public LockWait() {
    this(PATIENCE);
  }

  LockWait(Duration patience) {
    deadline = System.nanoTime() + patience.toNanos();
  }

  /** Waits a little longer than the last time, and tells whether it is worth another try. */
  public boolean pause() {
    LockSupport.parkNanos(pauseNanos);
    pauseNanos = Math.min(pauseNanos * 2, LONGEST_PAUSE_NANOS);
    return !isOver();
  }

  public boolean isOver() {
    return System.nanoTime() - deadline > 0;
  }
}
