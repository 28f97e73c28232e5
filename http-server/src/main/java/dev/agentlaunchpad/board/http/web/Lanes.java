package dev.agentlaunchpad.board.http.web;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Column;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** "Needs you" and the four columns, one page of cards in each. */
final class Lanes {
  static final int PAGE_SIZE = 40;

  private Lanes() {}

  static List<Object> of(Reading board, List<Task> matching, Fields address) {
    Comparator<Task> mostPressing =
        comparing(board::standing)
            .thenComparingInt(task -> task.spec().priority())
            .thenComparingLong(task -> -task.spec().rewardShares());
    Comparator<Task> oldest = comparing(Task::updatedAt);
    Comparator<Task> strandedLast =
        comparing((Task task) -> task.status() == Status.OPEN).thenComparing(mostPressing);

    List<Object> lanes = new ArrayList<>();
    List<Task> needs = matching.stream().filter(board::needsPerson).sorted(strandedLast).toList();
    lanes.add(lane(board, "needs", needs, address));
    for (Column column : Column.values()) {
      Comparator<Task> order =
          switch (column) {
            case BACKLOG -> mostPressing;
            case IN_PROGRESS -> comparing(task -> requireNonNull(task.lease()).claimedAt());
            case REVIEW -> oldest;
            case DONE -> oldest.reversed();
          };
      List<Task> tasks =
          matching.stream().filter(task -> task.status().column() == column).sorted(order).toList();
      lanes.add(lane(board, Wire.word(column), tasks, address));
    }
    return lanes;
  }

  private static Object lane(Reading board, String name, List<Task> tasks, Fields address) {
    // A lane may shrink under the page that is being looked at.
    long lastPage = Math.max(1, (tasks.size() + PAGE_SIZE - 1) / PAGE_SIZE);
    long page = Math.min(lastPage, address.integer(name + "_page", 1, Integer.MAX_VALUE, 1));
    long skipped = (page - 1) * PAGE_SIZE;
    Stream<Task> shown = tasks.stream().skip(skipped).limit(PAGE_SIZE);
    return JsonObject.of("name", name)
        .with("total", tasks.size())
        .with("page", page)
        .with("skipped", skipped)
        .with("cards", shown.map(task -> Cards.card(board, task)).toList())
        .build();
  }
}
