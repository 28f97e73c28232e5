package dev.agentlaunchpad.board.runner.internal.lease;

import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.agent.AgentProgram;
import dev.agentlaunchpad.board.runner.internal.agent.AgentRun;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import javax.inject.Inject;
import javax.inject.Singleton;

/** One agent's wait after a limit or an outage: until a stated reset, or else ever longer. */
@Singleton
public final class Pause {
  private static final Duration FIRST = Duration.ofSeconds(5);
  private static final Duration LONGEST = Duration.ofMinutes(15);

  private final Notices notices;
  private final Clock clock;
  private Duration next = FIRST;
  private volatile Instant end = Instant.EPOCH;

  @Inject
  Pause(Notices notices, Clock clock) {
    this.notices = notices;
    this.clock = clock;
  }

  /** Jobs that meet one outage together cause one pause. */
  public synchronized void after(AgentProgram agent, AgentRun run) {
    Instant now = clock.instant();
    Instant reset = run.resetsAt();
    boolean isOver = !end.isAfter(now);
    if (run.ending() != AgentRun.Ending.UNAVAILABLE) {
      next = isOver ? FIRST : next;
    } else if (reset != null && reset.isAfter(now.plus(FIRST)) && reset.isAfter(end)) {
      begin(agent, now, reset);
    } else if (isOver) {
      begin(agent, now, now.plus(next));
      next = Collections.min(List.of(next.multipliedBy(2), LONGEST));
    }
  }

  public Instant end() {
    return end;
  }

  public Duration left() {
    Duration left = Duration.between(clock.instant(), end);
    return left.isNegative() ? Duration.ZERO : left;
  }

  private void begin(AgentProgram agent, Instant now, Instant until) {
    end = until;
    notices.say(
        Notice.Kind.PAUSED,
        agent.name()
            + " is unavailable. Pausing for "
            + Notices.duration(Duration.between(now, until))
            + ".");
  }
}
