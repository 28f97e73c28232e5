package dev.agentlaunchpad.board.runner.internal;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.RunState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A {@link RunState}, and the JSON in which it is published. */
public record RunSnapshot(
    @Override String name,
    @Override Instant startedAt,
    @Override long startSequence,
    @Override int jobs,
    @Override boolean isPaused,
    @Override String cost,
    @Override List<RunState.Activity> activities,
    @Override List<RunState.Queued> queue,
    @Override @Nullable String waitingFor,
    @Override Map<String, Instant> pauses)
    implements RunState {

  record Doing(
      @Override String agentId,
      @Override Step step,
      @Override @Nullable Task task,
      @Override Instant since,
      @Override @Nullable String action,
      @Override String cost)
      implements Activity {}

  record InQueue(@Override Task task, @Override Stage stage) implements Queued {}

  /** Reads {@link #toFields}. The tasks are as they stand now, and the orders are those given. */
  public static RunState read(Fields json, Queries queries, int jobs, boolean isPaused) {
    Map<String, Instant> pauses = new LinkedHashMap<>();
    Fields ends = Fields.of(json.object("pauses"));
    json.object("pauses").keySet().forEach(agent -> pauses.put(agent, ends.time(agent)));
    List<Activity> activities = new ArrayList<>();
    for (Fields doing : json.objects("activities", Fields::of)) {
      activities.add(
          new Doing(
              doing.id("agent_id"),
              doing.word("step", Step.class),
              Optional.ofNullable(doing.optionalId("task_id")).flatMap(queries::find).orElse(null),
              doing.time("since"),
              doing.optionalString("action"),
              requireNonNullElse(doing.optionalString("cost"), "")));
    }
    List<Queued> queue = new ArrayList<>();
    for (Fields queued : json.objects("queue", Fields::of)) {
      queries
          .find(queued.id("task_id"))
          .ifPresent(task -> queue.add(new InQueue(task, queued.word("stage", Stage.class))));
    }
    return new RunSnapshot(
        json.id("name"),
        json.time("started_at"),
        json.integer("start_sequence", 0, Long.MAX_VALUE),
        jobs,
        isPaused,
        requireNonNullElse(json.optionalString("cost"), ""),
        List.copyOf(activities),
        List.copyOf(queue),
        json.optionalString("waiting_for"),
        Collections.unmodifiableMap(pauses));
  }

  @Override
  public Map<String, Object> toFields() {
    Map<String, String> ends = new LinkedHashMap<>();
    pauses.forEach((agent, end) -> ends.put(agent, Wire.time(end)));
    Map<String, Object> json = Json.object("name", name, "started_at", Wire.time(startedAt));
    Json.with(json, "start_sequence", startSequence, "jobs", jobs, "paused", isPaused);
    Json.with(json, "cost", cost, "waiting_for", waitingFor, "pauses", ends);
    json.put("activities", activities.stream().map(RunSnapshot::fields).toList());
    json.put("queue", queue.stream().map(RunSnapshot::fields).toList());
    return json;
  }

  private static Object fields(Activity doing) {
    Task task = doing.task();
    Map<String, Object> json = Json.object("agent_id", doing.agentId());
    Json.with(json, "step", Wire.word(doing.step()), "task_id", task == null ? null : task.id());
    return Json.with(
        json, "since", Wire.time(doing.since()), "action", doing.action(), "cost", doing.cost());
  }

  private static Object fields(Queued queued) {
    return Json.object("task_id", queued.task().id(), "stage", Wire.word(queued.stage()));
  }
}
