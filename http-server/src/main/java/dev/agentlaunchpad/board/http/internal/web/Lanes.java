package dev.agentlaunchpad.board.http.internal.web;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Column;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** "Needs you" and the four columns, one page of cards in each. */
final class Lanes {
  static final int PAGE_SIZE = 40;

  private static final Comparator<Entry> MOST_PRESSING =
      comparing(Entry::standing)
          .thenComparingInt(Entry::priority)
          .thenComparingLong(entry -> -entry.shares);
  private static final Comparator<Entry> STRANDED_LAST =
      comparing((Entry entry) -> entry.standing == DisplayStatus.STRANDED)
          .thenComparing(MOST_PRESSING);
  private static final Comparator<Entry> OLDEST = comparing(entry -> entry.task.updatedAt());

  /** A task with its sort keys, which are too slow to look up for each comparison. */
  private record Entry(Task task, DisplayStatus standing, int priority, long shares) {}

  private Lanes() {}

  static List<Object> of(BoardView board, List<Task> matching, Fields address) {
    List<Entry> needs = new ArrayList<>();
    Map<Column, List<Entry>> columns = new EnumMap<>(Column.class);
    for (Task task : matching) {
      TaskSpec spec = task.spec();
      Entry entry = new Entry(task, board.standing(task), spec.priority(), spec.rewardShares());
      columns.computeIfAbsent(task.status().column(), unused -> new ArrayList<>()).add(entry);
      if (board.needsPerson(task)) {
        needs.add(entry);
      }
    }
    List<Object> lanes = new ArrayList<>();
    lanes.add(lane(board, "needs", needs, STRANDED_LAST, address));
    for (Column column : Column.values()) {
      List<Entry> entries = columns.getOrDefault(column, List.of());
      lanes.add(lane(board, Wire.word(column), entries, orderOf(column), address));
    }
    return lanes;
  }

  private static Comparator<Entry> orderOf(Column column) {
    return switch (column) {
      case BACKLOG -> MOST_PRESSING;
      case IN_PROGRESS -> comparing(entry -> requireNonNull(entry.task.lease()).claimedAt());
      case REVIEW -> OLDEST;
      case DONE -> OLDEST.reversed();
    };
  }

  private static Object lane(
      BoardView board, String name, List<Entry> tasks, Comparator<Entry> order, Fields address) {
    // A lane may shrink under the page that is being looked at.
    long lastPage = Math.max(1, (tasks.size() + PAGE_SIZE - 1) / PAGE_SIZE);
    long page = Math.min(lastPage, address.integer(name + "_page", 1, Integer.MAX_VALUE, 1));
    long skipped = (page - 1) * PAGE_SIZE;
    Stream<Task> shown =
        tasks.stream().sorted(order).skip(skipped).limit(PAGE_SIZE).map(Entry::task);
    return JsonObject.of("name", name)
        .with("total", tasks.size())
        .with("page", page)
        .with("skipped", skipped)
        .with("cards", shown.map(task -> Cards.card(board, task)).toList())
        .build();
  }
}
