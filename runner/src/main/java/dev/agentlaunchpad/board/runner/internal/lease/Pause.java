package dev.agentlaunchpad.board.runner.internal.lease;

import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.Notices;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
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
  private final Clock clock;
  private Duration next = FIRST;
  private Instant end = Instant.EPOCH;

  @Inject
  Pause(Notices notices, Clock clock) {
    this.notices = notices;
    this.clock = clock;
  }

  /** Jobs that meet one outage together cause one pause. */
  synchronized void begin() {
    if (left().isZero()) {
      end = clock.instant().plus(next);
      notices.say(Notice.Kind.PAUSED, "Pausing for " + Notices.duration(next) + ".");
      next = Collections.min(List.of(next.multipliedBy(2), LONGEST));
    }
  }

  synchronized void reset() {
    if (left().isZero()) {
      next = FIRST;
    }
  }

  public synchronized Instant end() {
    return end;
  }

  public synchronized Duration left() {
    Duration left = Duration.between(clock.instant(), end);
    return left.isNegative() ? Duration.ZERO : left;
  }
}
