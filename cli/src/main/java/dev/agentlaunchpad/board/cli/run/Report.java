package dev.agentlaunchpad.board.cli.run;

import static dev.agentlaunchpad.board.mcp.internal.Json.object;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Page;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.view.Words;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.mcp.internal.Obstacles;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a stretch of the event log comes to, and who needs a person now. */
final class Report {
  /** A task that was finished; the commit is null if it did not land. */
  record Done(String taskId, String title, @Nullable String commit) {}

  /** A failure, an expiry or a rejection. */
  record Setback(String taskId, Instant time, EventType type, @Nullable Gate gate, String reason) {}

  final Summary summary;
  final List<Done> done = new ArrayList<>();
  final List<Setback> setbacks = new ArrayList<>();
  final Spent total = new Spent();
  final Map<String, Spent> byTask = new TreeMap<>();
  final Map<String, Spent> byParent = new TreeMap<>();
  final Map<String, Spent> byAgent = new TreeMap<>();

  private final Board board;
  private final Map<String, List<String>> ancestors = new HashMap<>();

  private Report(Board board) {
    this.board = board;
    this.summary = board.queries().summary();
  }

  /** Of the events after this sequence number. */
  static Report after(long sequence, Board board) {
    Report report = new Report(board);
    String cursor = Long.toString(sequence);
    while (cursor != null) {
      Page<Event> page =
          board
              .queries()
              .events(
                  EventFilter.builder().build(),
                  PageRequest.first(PageRequest.MAX_LIMIT).at(cursor));
      page.items().forEach(report::add);
      cursor = page.nextCursor();
    }
    return report;
  }

  /** Why this task of {@link Summary#needsAttention} is there. */
  String need(Task task) {
    Gate gate = task.gate();
    if (gate != null) {
      return "at the gate " + Wire.word(gate);
    }
    String obstacle = Obstacles.of(summary).describe(task);
    return task.reason() != null
        ? task.reason()
        : requireNonNullElse(obstacle, Words.count(task.setbacks(), "setback"));
  }

  Map<String, ?> json() {
    return object(
        "tasks", summary.total(),
        "unfinished", summary.unfinished().size(),
        "done",
            done.stream()
                .map(
                    task ->
                        object(
                            "task_id",
                            task.taskId(),
                            "title",
                            task.title(),
                            "landed_commit",
                            task.commit()))
                .toList(),
        "sent_back",
            setbacks.stream()
                .map(
                    setback ->
                        object(
                            "task_id",
                            setback.taskId(),
                            "time",
                            Wire.time(setback.time()),
                            "type",
                            Wire.word(setback.type()),
                            "gate",
                            Wire.optionalWord(setback.gate()),
                            "reason",
                            setback.reason()))
                .toList(),
        "needs_person",
            summary.needsAttention().stream()
                .map(
                    task ->
                        object(
                            "task_id",
                            task.id(),
                            "status",
                            Wire.word(task.status()),
                            "reason",
                            need(task)))
                .toList(),
        "total", total.json(),
        "by_task", json(byTask, "task_id"),
        "by_parent", json(byParent, "task_id"),
        "by_agent", json(byAgent, "agent_id"));
  }

  private void add(Event event) {
    String id = event.taskId();
    if (id == null) {
      return;
    }
    switch (event.type()) {
      case RAN -> count(id, event);
      case FAILED, EXPIRED, REJECTED -> {
        // A lease on a gate runs out at no cost.
        if (event.type() != EventType.EXPIRED || event.status() != Status.IN_REVIEW) {
          setbacks.add(
              new Setback(
                  id,
                  event.time(),
                  event.type(),
                  event.gate(),
                  requireNonNullElse(event.text(), "")));
        }
      }
      case SUBMITTED, APPROVED, RECOVERED -> {
        if (event.status() == Status.SUBMITTED) {
          Optional<Task> task = find(id);
          done.add(
              new Done(
                  id,
                  task.map(Task::title).orElse(""),
                  task.map(Task::submission).map(Submission::landedCommit).orElse(null)));
        }
      }
      default -> {}
    }
  }

  private void count(String taskId, Event run) {
    total.add(run);
    byTask.computeIfAbsent(taskId, unused -> new Spent()).add(run);
    byAgent.computeIfAbsent(String.valueOf(run.actor()), unused -> new Spent()).add(run);
    for (String parent : ancestors.computeIfAbsent(taskId, this::parentsOf)) {
      byParent.computeIfAbsent(parent, unused -> new Spent()).add(run);
    }
  }

  /** A parent's own attempts count with its children's. */
  private List<String> parentsOf(String taskId) {
    List<String> parents = new ArrayList<>();
    find(taskId)
        .ifPresent(
            task -> {
              parents.addAll(task.ancestors());
              if (task.children().total() > 0) {
                parents.add(taskId);
              }
            });
    return parents;
  }

  /** Events outlive their task. */
  private Optional<Task> find(String taskId) {
    try {
      return Optional.of(board.status(taskId));
    } catch (BoardException e) {
      if (e.code() != ErrorCode.TASK_NOT_FOUND) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private static List<Object> json(Map<String, Spent> rows, String key) {
    List<Object> entries = new ArrayList<>();
    rows.forEach(
        (name, spent) -> {
          var entry = object(key, name);
          entry.putAll(spent.json());
          entries.add(entry);
        });
    return entries;
  }
}
