package dev.agentlaunchpad.board.http.internal.web;

import dev.agentlaunchpad.board.Column;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.http.internal.JsonObject;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** "Needs you" and the four columns, one page of cards in each. */
final class Lanes {
  static final int PAGE_SIZE = 40;

  private final BoardView board;
  private final Fields address;

  private Lanes(BoardView board, Fields address) {
    this.board = board;
    this.address = address;
  }

  static List<Object> of(BoardView board, Matches matches, Fields address) {
    Lanes lanes = new Lanes(board, address);
    Set<String> ids = new HashSet<>(matches.ids());
    List<Object> all = new ArrayList<>();
    all.add(
        lanes.lane(
            "needs",
            board.summary().needsAttention().stream().filter(task -> ids.contains(task.id()))));
    for (Column column : List.of(Column.BACKLOG, Column.IN_PROGRESS, Column.REVIEW)) {
      all.add(
          lanes.lane(
              Wire.word(column),
              matches.unfinished().stream().filter(task -> task.status().column() == column)));
    }
    all.add(
        lanes
            .page("done", matches.finished(), matches.donePage().stream())
            .with("may_be_more", matches.mayBeMore()));
    return all;
  }

  static long pageAsked(String lane, Fields address) {
    return address.integer(lane + "_page", 1, Integer.MAX_VALUE, 1);
  }

  private Object lane(String name, Stream<Task> members) {
    List<Task> tasks = members.toList();
    return page(
        name, tasks.size(), tasks.stream().skip(skipped(name, tasks.size())).limit(PAGE_SIZE));
  }

  private JsonObject page(String name, int total, Stream<Task> shown) {
    long skipped = skipped(name, total);
    return JsonObject.of("name", name)
        .with("total", total)
        .with("page", 1 + skipped / PAGE_SIZE)
        .with("skipped", skipped)
        .with("cards", shown.map(task -> Cards.card(board, task)).toList());
  }

  /** A lane may shrink under the page that is being looked at. */
  private long skipped(String name, int total) {
    return PAGE_SIZE * Math.min((total - 1) / PAGE_SIZE, pageAsked(name, address) - 1);
  }
}
