package dev.agentlaunchpad.board.runner.internal;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.runner.RunState;
import dev.agentlaunchpad.board.runner.Spent;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javax.inject.Inject;
import javax.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** Keeps the {@link RunState} up to date. */
@Singleton
public final class StateTracker {
  /** The whole state has to fit one entry of a side table. */
  private static final int MOST_QUEUED = 200;

  /** An agent at work: its last action, and what it has reported of its usage so far. */
  private record Watched(Supplier<Optional<String>> action, Supplier<Usage> usage) {}

  private final Clock clock;
  private final Instant startedAt;
  private final Map<String, RunState.Activity> activities = new LinkedHashMap<>();
  private final Map<String, Watched> watched = new HashMap<>();
  private final Map<String, Spent> spent = new HashMap<>();
  private Spent total = Spent.NOTHING;
  private String name = "";
  private long startSequence;
  private int jobs;
  private boolean isPaused;
  private List<RunState.Queued> queue = List.of();
  private @Nullable String waitingFor;
  private Map<String, Instant> pauses = Map.of();

  @Inject
  public StateTracker(Clock clock) {
    this.clock = clock;
    this.startedAt = clock.instant();
  }

  public synchronized RunState state() {
    Map<String, Instant> current = new LinkedHashMap<>(pauses);
    current.values().removeIf(end -> !end.isAfter(clock.instant()));
    Spent all = total;
    for (String agentId : watched.keySet()) {
      all = withRunning(all, agentId);
    }
    return new RunState(
        name,
        startedAt,
        startSequence,
        jobs,
        isPaused,
        all.costText(),
        activities.values().stream()
            .sorted(Comparator.comparing(activity -> activity.name().startsWith("check")))
            .map(this::current)
            .toList(),
        queue,
        waitingFor,
        Collections.unmodifiableMap(current));
  }

  public synchronized void start(String name, long sequence) {
    this.name = name;
    this.startSequence = sequence;
  }

  public synchronized void steer(int jobs, boolean isPaused) {
    this.jobs = jobs;
    this.isPaused = isPaused;
  }

  public synchronized void begin(String agentId, RunState.Step step, @Nullable Task task) {
    watched.remove(agentId);
    activities.put(agentId, new RunState.Activity(agentId, step, task, clock.instant(), null, ""));
  }

  /** Follows an agent's program until its usage is {@linkplain #spend counted}. */
  public synchronized void watch(
      String agentId, Supplier<Optional<String>> action, Supplier<Usage> usage) {
    watched.put(agentId, new Watched(action, usage));
  }

  public synchronized void spend(String agentId, Usage usage) {
    watched.remove(agentId);
    spent.put(agentId, spent.getOrDefault(agentId, Spent.NOTHING).plus(usage, Duration.ZERO));
    total = total.plus(usage, Duration.ZERO);
  }

  public synchronized void queue(List<RunState.Queued> entries) {
    queue = entries.stream().limit(MOST_QUEUED).toList();
  }

  public synchronized void waitFor(@Nullable String what) {
    waitingFor = what;
  }

  public synchronized void pauseUntil(Map<String, Instant> ends) {
    pauses = ends;
  }

  private RunState.Activity current(RunState.Activity begun) {
    String agentId = begun.agentId();
    Watched agent = watched.get(agentId);
    return new RunState.Activity(
        agentId,
        begun.step(),
        begun.task(),
        begun.since(),
        agent == null ? null : agent.action.get().orElse(null),
        withRunning(spent.getOrDefault(agentId, Spent.NOTHING), agentId).costText());
  }

  private Spent withRunning(Spent before, String agentId) {
    Watched agent = watched.get(agentId);
    Usage soFar = agent == null ? Usage.UNKNOWN : agent.usage.get();
    return soFar.costUsd() == null ? before : before.plus(soFar, Duration.ZERO);
  }
}
