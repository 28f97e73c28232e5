package dev.agentlaunchpad.board.http.internal.web;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Everything that the page shows at one address. */
final class PageState {
  private static final int MOST_CHOICES = 200;

  private enum View {
    BOARD,
    GRAPH,
    PROGRESS
  }

  private PageState() {}

  /** Reads the board for the parameters of the page's own URL. */
  static JsonObject read(Queries queries, Fields address) {
    View view = requireNonNullElse(address.optionalWord("view", View.class), View.BOARD);
    BoardView board = new BoardView(queries);
    List<Task> matching = matching(board, address);
    JsonObject state =
        JsonObject.of("totals", totals(board))
            .with("matching", matching.size())
            .with("choices", choices(board));
    switch (view) {
      case BOARD -> state.with("lanes", Lanes.of(board, matching, address));
      case GRAPH -> {
        DrawnGraph graph = new DrawnGraph(board, queries.criticalPath());
        state.with("graph", graph.draw(matching, address.optionalString("around")));
      }
      case PROGRESS -> {
        Progress.Range range = address.optionalWord("range", Progress.Range.class);
        state.with("progress", Progress.of(board, queries, range));
      }
    }
    String taskId = address.optionalString("task");
    if (taskId != null) {
      state.with("panel", Panel.of(board, queries, taskId, address.optionalString("before")));
    }
    // Last, so that the time is as fresh as can be when the page sets its countdowns by it.
    return state.with("now", Wire.time(queries.now()));
  }

  private static List<Task> matching(BoardView board, Fields address) {
    DisplayStatus standing = address.optionalWord("status", DisplayStatus.class);
    TaskFilter filter =
        TaskFilter.builder()
            .query(address.optionalString("q"))
            .label(address.optionalString("label"))
            .kind(address.optionalString("kind"))
            .agentId(address.optionalString("agent"))
            .build();
    return board.tasks().stream()
        .filter(task -> standing == null || board.standing(task) == standing)
        .filter(filter::matches)
        .toList();
  }

  private static Object totals(BoardView board) {
    Map<DisplayStatus, Integer> counts = new EnumMap<>(DisplayStatus.class);
    board.tasks().forEach(task -> counts.merge(board.standing(task), 1, Integer::sum));
    Map<String, Integer> byState = new LinkedHashMap<>();
    for (DisplayStatus standing : DisplayStatus.values()) {
      byState.put(Wire.word(standing), counts.getOrDefault(standing, 0));
    }
    return JsonObject.of("total", board.tasks().size())
        .with("planned", board.tasks().size() - counts.getOrDefault(DisplayStatus.CANCELLED, 0))
        .with("needs_you", board.tasks().stream().filter(board::needsPerson).count())
        .with("by_state", byState)
        .build();
  }

  private static Object choices(BoardView board) {
    Set<String> labels = new HashSet<>();
    Set<String> kinds = new HashSet<>();
    Set<String> agents = new HashSet<>();
    for (Task task : board.tasks()) {
      labels.addAll(task.spec().labels());
      Optional.ofNullable(task.spec().kind()).ifPresent(kinds::add);
      Optional.ofNullable(task.assignee()).ifPresent(agents::add);
      Optional.ofNullable(task.lease()).map(Lease::agentId).ifPresent(agents::add);
      Optional.ofNullable(task.submission()).map(Submission::agentId).ifPresent(agents::add);
    }
    return Map.of("label", listed(labels), "kind", listed(kinds), "agent", listed(agents));
  }

  private static List<String> listed(Set<String> values) {
    return values.stream().sorted().limit(MOST_CHOICES).toList();
  }
}
