package dev.agentlaunchpad.board.http.internal.web;

import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.operations.BoardReads;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The tasks that pass the page's filters. Finished ones are read as far as the shown page of them.
 * Where the counters do not say how many match, they are counted only a little further.
 */
final class Matches {
  private final List<Task> unfinished;
  private final List<String> ids = new ArrayList<>();
  private final List<Task> donePage = new ArrayList<>();
  private int finished;
  private boolean mayBeMore;

  Matches(BoardView board, Fields address) {
    Set<DisplayStatus> statuses = DisplayStatus.askedIn(address);
    TaskFilter.Builder filter =
        TaskFilter.builder()
            .query(address.optionalString("q"))
            .label(address.optionalString("label"))
            .kind(address.optionalString("kind"))
            .agentId(address.optionalString("agent"))
            .under(address.optionalString("parent"));
    boolean byStatusAlone =
        Stream.of("q", "label", "kind", "agent", "parent").noneMatch(address::has);
    Predicate<Task> passes = task -> true;
    if (!byStatusAlone) {
      // The summary has no descriptions to search.
      List<Task> found = board.queries().outlines(filter.unfinished(true).build());
      Set<String> foundIds = found.stream().map(Task::id).collect(Collectors.toSet());
      passes = task -> foundIds.contains(task.id());
    }
    unfinished =
        board.summary().unfinished().stream()
            .filter(task -> statuses.isEmpty() || statuses.contains(board.displayStatus(task)))
            .filter(passes)
            .toList();
    unfinished.forEach(task -> ids.add(task.id()));
    Status status = statuses.isEmpty() ? null : statuses.iterator().next().status();
    if (status == null || status.isFinal()) {
      long pageEnd = Lanes.pageAsked("done", address) * Lanes.PAGE_SIZE;
      readFinished(board, filter.unfinished(false).status(status).build(), pageEnd, byStatusAlone);
    }
  }

  /** In the order of the columns. */
  List<Task> unfinished() {
    return unfinished;
  }

  /** The unfinished ones, and as many finished ones as the graph can draw. */
  List<String> ids() {
    return ids;
  }

  /** The page of finished tasks that was asked for, or else the last. */
  List<Task> donePage() {
    return donePage;
  }

  int finished() {
    return finished;
  }

  int total() {
    return unfinished.size() + finished;
  }

  /** Whether counting stopped before the oldest finished task. */
  boolean mayBeMore() {
    return mayBeMore;
  }

  private void readFinished(BoardView board, TaskFilter filter, long pageEnd, boolean isCounted) {
    long limit =
        Math.max(pageEnd + Lanes.PAGE_SIZE, isCounted ? DrawnGraph.MOST_NODES : BoardView.RECENT);
    latestFirst(board.queries(), filter)
        .limit(limit)
        .forEach(
            task -> {
              if (finished < DrawnGraph.MOST_NODES) {
                ids.add(task.id());
              }
              if (finished < pageEnd) {
                if (donePage.size() == Lanes.PAGE_SIZE) {
                  donePage.clear();
                }
                donePage.add(task);
              }
              finished++;
            });
    mayBeMore = !isCounted && finished == limit;
    if (isCounted) {
      Status status = filter.status();
      finished =
          status == null
              ? BoardReads.finishedCount(board.summary())
              : board.summary().count(status);
    }
  }

  /** Cancelled tasks may be few among many, and have an index of their own. */
  private static Stream<Task> latestFirst(Queries queries, TaskFilter filter) {
    return filter.status() == Status.CANCELLED
        ? queries.outlines(filter).stream().sorted(Comparator.comparing(Task::updatedAt).reversed())
        : BoardReads.finished(queries, filter);
  }
}
