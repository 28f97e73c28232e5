package dev.agentlaunchpad.board.runner.internal.run;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.SideTable;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.RunState;
import dev.agentlaunchpad.board.runner.internal.Names;
import dev.agentlaunchpad.board.runner.internal.process.LockFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/**
 * The side tables in which each run keeps its state, and in which people leave it orders. They make
 * no events, and an entry replaces the one before it, so the board does not grow.
 */
public final class RunTable {
  static final Duration RENEW_EVERY = Duration.ofSeconds(5);
  static final Duration LIFETIME = RENEW_EVERY.multipliedBy(3);

  /**
   * One run.
   *
   * @param agentId the name of its queue, which the next run in its place has too
   * @param lock a file that it holds locked, and whose path no other run has
   * @param rules how it judges work
   * @param jobs as many as it was started with
   */
  public record Entry(
      String agentId,
      String lock,
      String target,
      Map<String, ?> rules,
      int jobs,
      Map<String, ?> state) {
    private String key() {
      return Names.digest(16, agentId);
    }
  }

  record Orders(boolean isPaused, int jobs) {}

  private final Board board;

  @Inject
  public RunTable(Board board) {
    this.board = board;
  }

  public List<Entry> live() {
    return runs().entries().values().stream().flatMap(text -> ifLive(text).stream()).toList();
  }

  /** Reads {@link RunState#toFields}. The tasks and the orders are as they stand now. */
  public RunState state(Entry run) {
    Fields json = Fields.of(run.state);
    Orders orders = orders(run);
    Queries queries = board.queries();
    Map<String, Instant> pauses = new LinkedHashMap<>();
    Fields ends = json.at("pauses");
    json.object("pauses").keySet().forEach(agent -> pauses.put(agent, ends.time(agent)));
    List<RunState.Activity> activities = new ArrayList<>();
    for (Fields doing : json.objects("activities", Fields::of)) {
      activities.add(
          new RunState.Activity(
              doing.id("agent_id"),
              doing.word("step", RunState.Step.class),
              Optional.ofNullable(doing.optionalId("task_id")).flatMap(queries::find).orElse(null),
              doing.time("since"),
              doing.optionalString("action"),
              doing.stringOrEmpty("cost")));
    }
    List<RunState.Queued> queue = new ArrayList<>();
    for (Fields queued : json.objects("queue", Fields::of)) {
      queries
          .find(queued.id("task_id"))
          .ifPresent(
              task ->
                  queue.add(new RunState.Queued(task, queued.word("stage", RunState.Stage.class))));
    }
    return new RunState(
        json.id("name"),
        json.time("started_at"),
        json.integer("start_sequence", 0, Long.MAX_VALUE),
        orders.jobs,
        orders.isPaused,
        json.stringOrEmpty("cost"),
        List.copyOf(activities),
        List.copyOf(queue),
        json.optionalString("waiting_for"),
        Collections.unmodifiableMap(pauses));
  }

  /** Gives an order. With null, the number of jobs stays as it is. */
  public void order(Entry run, boolean pauses, @Nullable Integer jobs) {
    orders()
        .update(
            run.key(),
            before -> {
              int count = jobs == null ? orders(run, before).jobs : jobs;
              return Optional.of(
                  Json.compact(Json.object("lock", run.lock, "paused", pauses, "jobs", count)));
            });
  }

  /** The last event before the latest run began, which outlives that run. */
  public Optional<Long> latestStart() {
    return board.sideTable("latest-run").get("start").map(Long::valueOf);
  }

  void noteStart(long sequence) {
    board.sideTable("latest-run").update("start", unused -> Optional.of(Long.toString(sequence)));
  }

  Orders orders(Entry run) {
    return orders(run, orders().get(run.key()));
  }

  void publish(Entry run) {
    Map<String, Object> json = Json.object("agent_id", run.agentId, "lock", run.lock);
    Json.with(json, "expires_at", Wire.time(board.queries().now().plus(LIFETIME)));
    Json.with(json, "target", run.target, "rules", run.rules, "jobs", run.jobs, "state", run.state);
    String text = Json.compact(json);
    runs().update(run.key(), unused -> Optional.of(text));
  }

  void remove(Entry run) {
    runs().update(run.key(), unused -> Optional.empty());
    orders().update(run.key(), unused -> Optional.empty());
  }

  /** Removes what killed runs have left. A run that was only cut off comes back by itself. */
  void removeDead() {
    runs()
        .entries()
        .forEach(
            (key, text) -> {
              if (ifLive(text).isEmpty()) {
                runs().update(key, now -> now.filter(newer -> !newer.equals(text)));
              }
            });
  }

  /** Orders to an earlier run in the same place do not count. */
  private static Orders orders(Entry run, Optional<String> stored) {
    return stored
        .map(text -> Fields.parse("orders", text))
        .filter(json -> json.string("lock").equals(run.lock))
        .map(json -> new Orders(json.flag("paused"), jobs(json)))
        .orElse(new Orders(false, run.jobs));
  }

  private Optional<Entry> ifLive(String text) {
    Fields json = Fields.parse("run", text);
    String lock = json.string("lock");
    if (!isHeld(lock).orElseGet(() -> json.time("expires_at").isAfter(board.queries().now()))) {
      return Optional.empty();
    }
    return Optional.of(
        new Entry(
            json.id("agent_id"),
            lock,
            json.string("target"),
            json.object("rules"),
            jobs(json),
            json.object("state")));
  }

  /** On the run's own machine its lock tells of a kill at once. Elsewhere the entry runs out. */
  private static Optional<Boolean> isHeld(String lock) {
    File file = new File(lock);
    if (!file.isFile()) {
      return Optional.empty();
    }
    // One look at a time, or a reader would take another's look for the run.
    synchronized (RunTable.class) {
      try (LockFile free = LockFile.tryLock(Path.of(file.getParent()), file.getName())) {
        return Optional.of(free == null);
      } catch (IOException e) {
        return Optional.empty();
      }
    }
  }

  private static int jobs(Fields json) {
    return (int) json.integer("jobs", 0, Integer.MAX_VALUE);
  }

  private SideTable runs() {
    return board.sideTable("runs");
  }

  private SideTable orders() {
    return board.sideTable("run-orders");
  }
}
