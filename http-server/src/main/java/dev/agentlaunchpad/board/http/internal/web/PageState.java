package dev.agentlaunchpad.board.http.internal.web;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.http.internal.JsonObject;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.RunState;
import dev.agentlaunchpad.board.runner.Runs;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Everything that the page shows at one address. */
final class PageState {
  private static final int NEEDS_NAMED = 100;

  private enum View {
    BOARD,
    GRAPH,
    PROGRESS,
    RUN
  }

  private PageState() {}

  /** Reads the board for the parameters of the page's own URL. */
  static JsonObject read(Board source, Actions actions, Fields address) {
    View view = requireNonNullElse(address.optionalWord("view", View.class), View.BOARD);
    BoardView board = new BoardView(source, actions);
    JsonObject state =
        JsonObject.of("totals", totals(board.summary()))
            .with("needs", needs(board))
            .with("may_need_you_soon", isAnyUntaken(board.summary()));
    List<RunState> runs = Runs.of(source).live();
    state.with("runs", runs.stream().map(RunState::toFields).toList());
    if (view == View.RUN) {
      state.with("run", RunView.of(board, runs));
    } else if (view == View.PROGRESS) {
      state.with(
          "progress",
          ProgressView.of(board, address.optionalWord("range", ProgressView.Range.class)));
    } else {
      Matches matches = new Matches(board, address);
      state.with("matching", matches.total()).with("may_be_more", matches.mayBeMore());
      state.with(
          "choices",
          Stream.of("label", "kind", "agent", "parent")
              .collect(Collectors.toMap(name -> name, board::choices)));
      if (view == View.BOARD) {
        state.with("lanes", Lanes.of(board, matches, address));
      } else {
        state.with("graph", new DrawnGraph(board, matches).draw(address));
      }
    }
    String taskId = address.optionalString("task");
    if (taskId != null) {
      state.with("panel", Panel.of(board, taskId, address.optionalString("before")));
    }
    // The time is read last, because the page sets its countdowns by it.
    return state.with("now", Wire.time(board.queries().now()));
  }

  /**
   * The tasks that need a person, unfiltered, so that the page can tell when there is a new one.
   */
  private static Object needs(BoardView board) {
    return JsonObject.startOf(
        board.summary().needsAttention(),
        NEEDS_NAMED,
        task ->
            board
                .reference(task)
                .mention()
                .with(
                    "submitted_at",
                    task.submission() == null ? null : Wire.time(task.submission().submittedAt())));
  }

  /**
   * Work that no program takes at its gate comes to need a person, with no change to tell of it.
   */
  private static boolean isAnyUntaken(Summary summary) {
    Predicate<Task> isUntaken = task -> task.gate() != null && task.lease() == null;
    return summary.unfinished().stream().filter(isUntaken).count()
        > summary.needsAttention().stream().filter(isUntaken).count();
  }

  private static Object totals(Summary summary) {
    int ready = summary.ready() - summary.pathWaits().size();
    Map<String, Integer> byState = new LinkedHashMap<>();
    for (DisplayStatus displayStatus : DisplayStatus.values()) {
      byState.put(
          Wire.word(displayStatus),
          switch (displayStatus) {
            case READY -> ready;
            case STRANDED -> summary.stranded().size();
            case WAITING -> summary.count(Status.OPEN) - ready - summary.stranded().size();
            default -> summary.count(displayStatus.status());
          });
    }
    return JsonObject.of("total", summary.total())
        .with("planned", summary.total() - summary.count(Status.CANCELLED))
        .with("by_state", byState)
        .with("recent", BoardView.RECENT);
  }
}
