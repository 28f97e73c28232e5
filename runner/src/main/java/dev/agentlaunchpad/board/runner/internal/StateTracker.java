package dev.agentlaunchpad.board.runner.internal;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.runner.RunState;
import java.time.Clock;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps the {@link RunState} up to date. */
public final class StateTracker {
  private final Clock clock;
  private final Map<String, RunState.Activity> activities = new LinkedHashMap<>();
  private List<RunState.Queued> queue = List.of();
  private @Nullable String waitingFor;
  private Map<String, Instant> pauses = Map.of();

  private record Doing(
      @Override String agentId,
      @Override RunState.Step step,
      @Override @Nullable Task task,
      @Override Instant since)
      implements RunState.Activity {}

  private record InQueue(@Override Task task, @Override RunState.Stage stage)
      implements RunState.Queued {}

  private record State(
      @Override List<RunState.Activity> activities,
      @Override List<RunState.Queued> queue,
      @Override @Nullable String waitingFor,
      @Override @Nullable Instant pausedUntil,
      @Override Map<String, Instant> pauses)
      implements RunState {}

  public StateTracker(Clock clock) {
    this.clock = clock;
  }

  public synchronized RunState state() {
    Map<String, Instant> current = new LinkedHashMap<>(pauses);
    current.values().removeIf(end -> !end.isAfter(clock.instant()));
    return new State(
        activities.values().stream()
            .sorted(Comparator.comparing(activity -> activity.name().startsWith("check")))
            .toList(),
        queue,
        waitingFor,
        current.values().stream().min(Comparator.naturalOrder()).orElse(null),
        Collections.unmodifiableMap(current));
  }

  public synchronized void begin(String agentId, RunState.Step step, @Nullable Task task) {
    activities.put(agentId, new Doing(agentId, step, task, clock.instant()));
  }

  public static RunState.Queued queued(Task task, RunState.Stage stage) {
    return new InQueue(task, stage);
  }

  public synchronized void queue(List<RunState.Queued> entries) {
    queue = entries;
  }

  public synchronized void waitFor(@Nullable String what) {
    waitingFor = what;
  }

  public synchronized void pauseUntil(Map<String, Instant> ends) {
    pauses = ends;
  }
}
