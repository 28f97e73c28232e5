package dev.agentlaunchpad.board.http.internal.web;

import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.Page;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.mcp.internal.Payloads;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All of one task, with its neighbours and a page of its history. */
final class Panel {
  private static final int NEIGHBOURS = 30;
  private static final int EVENTS = 50;
  private static final int EVENT_CHARACTERS = 8_000;

  private Panel() {}

  /** For a task that is not on the board, only the id. */
  static Object of(BoardView board, String taskId, @Nullable String cursor) {
    JsonObject panel = JsonObject.of("id", taskId);
    Task task = board.whole(taskId).orElse(null);
    if (task == null) {
      return panel.build();
    }
    Page<Event> history = board.queries().history(taskId, PageRequest.first(EVENTS).at(cursor));
    List<String> dependents =
        board.known().stream()
            .filter(other -> other.dependsOn().contains(taskId))
            .map(TaskSketch::id)
            .sorted()
            .toList();
    return panel
        .with("card", Cards.card(board, task))
        .with("task", Payloads.task(task).get("task"))
        .with("needs", neighbours(board, task.spec().dependsOn()))
        .with("frees", neighbours(board, dependents))
        .with("is_old", !board.isKnown(taskId))
        .with("history", Cards.events(history.items(), EVENT_CHARACTERS))
        .with("next_cursor", history.nextCursor())
        .build();
  }

  private static Object neighbours(BoardView board, List<String> ids) {
    return JsonObject.startOf(
        ids,
        NEIGHBOURS,
        id -> board.find(id).map(TaskSketch::mention).orElse(JsonObject.of("id", id)).build());
  }
}
