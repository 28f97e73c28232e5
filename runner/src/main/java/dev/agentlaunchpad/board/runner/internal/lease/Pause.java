package dev.agentlaunchpad.board.runner.internal.lease;

import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.Notices;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import javax.inject.Inject;
import javax.inject.Singleton;

/** The wait after a rate limit or an outage, which doubles until a program gets through. */
@Singleton
public final class Pause {
  private static final Duration FIRST = Duration.ofSeconds(5);
  private static final Duration LONGEST = Duration.ofMinutes(15);

  private final Notices notices;
  private Duration next = FIRST;
  private long endNanos = System.nanoTime();

  @Inject
  Pause(Notices notices) {
    this.notices = notices;
  }

  /** Jobs that meet one outage together cause one pause. */
  synchronized void begin() {
    if (left().isZero()) {
      endNanos = System.nanoTime() + next.toNanos();
      notices.say(Notice.Kind.PAUSED, "Pausing for " + Notices.duration(next) + ".");
      next = Collections.min(List.of(next.multipliedBy(2), LONGEST));
    }
  }

  synchronized void reset() {
    if (left().isZero()) {
      next = FIRST;
    }
  }

  public synchronized Duration left() {
    return Duration.ofNanos(Math.max(0, endNanos - System.nanoTime()));
  }
}
