package dev.agentlaunchpad.board.http.internal.web;

import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.Page;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.http.internal.JsonObject;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.operations.BoardReads;
import dev.agentlaunchpad.board.operations.Payloads;
import dev.agentlaunchpad.board.runner.Spent;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** All of one task, with its neighbours and a page of its history. */
final class Panel {
  private static final int NEIGHBOURS = 30;
  private static final int EVENT_CHARACTERS = 8_000;

  private Panel() {}

  /** For a task that is not on the board, only the id. */
  static Object of(BoardView board, String taskId, @Nullable String cursor) {
    JsonObject panel = JsonObject.of("id", taskId);
    Task task = board.queries().find(taskId).orElse(null);
    if (task == null) {
      return panel;
    }
    Queries queries = board.queries();
    Page<Event> page = queries.history(taskId, PageRequest.first(History.EVENTS).at(cursor));
    List<Event> latest = cursor == null ? page.items() : History.latest(queries, task);
    List<Task> parts = queries.outlines(TaskFilter.builder().parent(taskId).build());
    return panel
        .with("card", Cards.card(board, task))
        .with("task", Payloads.task(task).get("task"))
        .with("gates", Wire.words(task.gates()))
        .with("description", Markdown.of(task.spec().description()))
        .with("reason", Markdown.ofReason(task))
        .with("spending", spending(queries, taskId))
        .with("work", Rounds.current(task, latest))
        .with("earlier", Rounds.earlier(queries, task))
        .with("needs", neighbours(board, task.spec().dependsOn()))
        .with("frees", neighbours(board, board.dependents(taskId).stream().map(Task::id).toList()))
        .with("reverted_by", followUps(board, task, TaskSpec::reverts))
        .with("redone_as", followUps(board, task, TaskSpec::redoes))
        .with("parts", neighbours(board, parts.stream().map(Task::id).toList()))
        .with(
            "history",
            cursor == null
                ? History.withExpiry(task, latest, EVENT_CHARACTERS)
                : History.toJson(page.items(), EVENT_CHARACTERS))
        .with("next_cursor", page.nextCursor());
  }

  private static Object spending(Queries queries, String taskId) {
    Spent spent = BoardReads.spent(queries, taskId);
    return JsonObject.of("cost", spent.costUsd())
        .with("is_estimate", spent.estimatedRuns() > 0)
        .with("unpriced", spent.runsOfUnknownCost());
  }

  private static Object followUps(
      BoardView board, Task task, Function<TaskSpec, @Nullable String> link) {
    return neighbours(
        board,
        board.queries().followUps(task.id()).stream()
            .filter(other -> task.id().equals(link.apply(other.spec())))
            .map(Task::id)
            .toList());
  }

  private static Object neighbours(BoardView board, List<String> ids) {
    return JsonObject.startOf(
        ids,
        NEIGHBOURS,
        id -> board.find(id).map(TaskReference::mention).orElse(JsonObject.of("id", id)));
  }
}
