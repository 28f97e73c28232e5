package dev.agentlaunchpad.board.http.internal.web;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.http.internal.JsonObject;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.CriticalPath;
import dev.agentlaunchpad.board.runner.Report;
import dev.agentlaunchpad.board.runner.RunState;
import dev.agentlaunchpad.board.runner.Runs;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the runs are doing, and what ran when. */
final class RunView {
  private RunView() {}

  /** The tasks that the runs' states name, with their buttons. */
  static Object of(BoardView board, List<RunState> runs) {
    Stream<Task> active =
        runs.stream()
            .flatMap(run -> run.activities().stream())
            .flatMap(activity -> Stream.ofNullable(activity.task()));
    Stream<Task> queued =
        runs.stream().flatMap(run -> run.queue().stream()).map(RunState.Queued::task);
    return JsonObject.of(
            "tasks", Stream.concat(active, queued).map(task -> row(board, task)).toList())
        .with("sequence", board.queries().lastSequence());
  }

  /** Of the live runs, or else the latest. It reads all of their events. */
  static Object timeline(Board board) {
    return Runs.of(board)
        .startSequence()
        .map(start -> timeline(Report.after(start, board)))
        .orElse(Map.of("bars", List.of(), "path", List.of()));
  }

  private static Map<String, Object> timeline(Report report) {
    CriticalPath path = report.criticalPath();
    return JsonObject.of("bars", report.programRuns().stream().map(run -> bar(run, path)).toList())
        .with("path", path.segments().stream().map(RunView::span).toList())
        .with("done", report.done().size())
        .with("cost", report.total().costText());
  }

  private static Object bar(Report.ProgramRun run, CriticalPath path) {
    return span(run)
        .with("agent_id", run.agentId())
        .with("result", Wire.optionalWord(run.checkResult()))
        .with("is_critical", path.crosses(run));
  }

  private static JsonObject span(CriticalPath.Segment segment) {
    return JsonObject.of("task_id", segment.taskId())
        .with("kind", Wire.word(segment.kind()))
        .with("start", segment.start().toEpochMilli())
        .with("end", segment.end().toEpochMilli());
  }

  private static Object row(BoardView board, Task task) {
    return board
        .reference(task)
        .mention()
        .with("revision", task.revision())
        .with("steps", board.steps(task));
  }
}
