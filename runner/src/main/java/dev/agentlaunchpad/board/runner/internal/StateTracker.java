package dev.agentlaunchpad.board.runner.internal;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.runner.RunState;
import java.time.Clock;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps the {@link RunState} up to date. */
public final class StateTracker {
  private final Clock clock;
  private final Map<String, RunState.Activity> activities = new LinkedHashMap<>();
  private @Nullable String waitingFor;
  private Instant pausedUntil = Instant.MIN;

  private record Doing(
      @Override String agentId,
      @Override RunState.Step step,
      @Override @Nullable Task task,
      @Override Instant since,
      @Override @Nullable String obstacle)
      implements RunState.Activity {}

  private record State(
      @Override List<RunState.Activity> activities,
      @Override @Nullable String waitingFor,
      @Override @Nullable Instant pausedUntil)
      implements RunState {}

  public StateTracker(Clock clock) {
    this.clock = clock;
  }

  public synchronized RunState state() {
    return new State(
        List.copyOf(activities.values()),
        waitingFor,
        pausedUntil.isAfter(clock.instant()) ? pausedUntil : null);
  }

  public synchronized void begin(String agentId, RunState.Step step, @Nullable Task task) {
    activities.put(agentId, new Doing(agentId, step, task, clock.instant(), null));
  }

  public synchronized void obstructed(String agentId, String obstacle) {
    activities.computeIfPresent(
        agentId, (id, now) -> new Doing(id, now.step(), now.task(), now.since(), obstacle));
  }

  public synchronized void waitFor(@Nullable String what) {
    waitingFor = what;
  }

  public synchronized void pauseUntil(Instant time) {
    pausedUntil = time;
  }
}
