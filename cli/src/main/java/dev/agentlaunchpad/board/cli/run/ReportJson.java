package dev.agentlaunchpad.board.cli.run;

import static dev.agentlaunchpad.board.internal.Json.object;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.CheckResult;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.view.Words;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.operations.Obstacles;
import dev.agentlaunchpad.board.runner.CriticalPath;
import dev.agentlaunchpad.board.runner.Report;
import dev.agentlaunchpad.board.runner.Spent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A report for programs. */
final class ReportJson {
  private ReportJson() {}

  static Map<String, ?> of(Report report) {
    Summary summary = report.summary();
    Obstacles obstacles = Obstacles.of(summary);
    return object(
        "tasks", summary.total(),
        "unfinished", summary.unfinished().size(),
        "done", report.done().stream().map(ReportJson::done).toList(),
        "sent_back", report.setbacks().stream().map(ReportJson::setback).toList(),
        "needs_person",
            summary.needsAttention().stream().map(task -> need(task, obstacles)).toList(),
        "total", spent(report.total()),
        "by_task", rows(report.byTask(), "task_id"),
        "by_parent", rows(report.byParent(), "task_id"),
        "by_agent", rows(report.byAgent(), "agent_id"),
        "checks", checks(report),
        "flaky", report.flakyChecks().stream().map(ReportJson::flaky).toList(),
        "denials", report.denials().stream().map(ReportJson::denial).toList(),
        "critical_path", path(report.criticalPath()));
  }

  private static Map<String, ?> checks(Report report) {
    var counts = object("total", report.checks().values().stream().mapToInt(n -> n).sum());
    for (CheckResult result : CheckResult.values()) {
      counts.put(Wire.word(result), report.checks().getOrDefault(result, 0));
    }
    return counts;
  }

  private static Map<String, ?> denial(Report.Denial denial) {
    return object("what", denial.what(), "task_ids", denial.taskIds(), "allow", denial.allow());
  }

  private static Map<String, ?> flaky(Event check) {
    return object("task_id", check.taskId(), "time", Wire.time(check.time()));
  }

  private static Map<String, ?> path(CriticalPath path) {
    var byKind = object();
    for (CriticalPath.Kind kind : CriticalPath.Kind.values()) {
      byKind.put(Wire.word(kind), Wire.seconds(path.time(kind)));
    }
    return object(
        "seconds", Wire.seconds(path.time()),
        "seconds_by_kind", byKind,
        "advice", Wire.optionalWord(path.advice()),
        "segments", path.segments().stream().map(ReportJson::segment).toList());
  }

  private static Map<String, ?> segment(CriticalPath.Segment segment) {
    return object(
        "task_id", segment.taskId(),
        "kind", Wire.word(segment.kind()),
        "start", Wire.time(segment.start()),
        "end", Wire.time(segment.end()));
  }

  private static Map<String, ?> done(Report.Done task) {
    return Json.withAny(
        object(
            "task_id", task.taskId(), "title", task.title(), "landed_commit", task.landedCommit()),
        "pull_request",
        task.pullRequest());
  }

  private static Map<String, ?> setback(Event event) {
    return object(
        "task_id", event.taskId(),
        "time", Wire.time(event.time()),
        "type", Wire.word(event.type()),
        "gate", Wire.optionalWord(event.gate()),
        "reason", requireNonNullElse(event.text(), ""));
  }

  private static Map<String, ?> need(Task task, Obstacles obstacles) {
    return object(
        "task_id",
        task.id(),
        "status",
        Wire.word(task.status()),
        "reason",
        reason(task, obstacles));
  }

  private static String reason(Task task, Obstacles obstacles) {
    Gate gate = task.gate();
    if (gate != null && task.reason() == null) {
      return "at the gate " + Wire.word(gate);
    }
    String obstacle = obstacles.describe(task);
    return task.reason() != null
        ? task.reason()
        : requireNonNullElse(obstacle, Words.count(task.setbacks(), "setback"));
  }

  private static List<Object> rows(Map<String, Spent> rows, String key) {
    List<Object> entries = new ArrayList<>();
    rows.forEach(
        (name, spent) -> {
          var entry = object(key, name);
          entry.putAll(spent(spent));
          entries.add(entry);
        });
    return entries;
  }

  private static Map<String, ?> spent(Spent spent) {
    return object(
        "attempts", spent.attempts(),
        "seconds", Wire.seconds(spent.time()),
        "cost_usd", spent.costUsd(),
        "runs_of_unknown_cost", spent.runsOfUnknownCost(),
        "estimated_runs", spent.estimatedRuns(),
        "input_tokens", spent.inputTokens(),
        "cached_tokens", spent.cachedTokens(),
        "output_tokens", spent.outputTokens());
  }
}
