package dev.agentlaunchpad.board.operations;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.Page;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.runner.Spent;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads that the servers and the commands share. The streams hold one page at a time. */
public final class BoardReads {
  private static final int PAGE = 100;

  private BoardReads() {}

  /** The task's own unfinished dependencies, and what holds up its ancestors. */
  public static List<String> blockers(Task task) {
    return Stream.concat(task.blockedBy().stream(), task.inheritedBlockers().stream())
        .distinct()
        .toList();
  }

  /**
   * The filter of a search for work; null without a condition. A parent that is not on the board is
   * refused, or a mistyped id would wait for ever.
   */
  public static @Nullable Predicate<Task> wanted(
      Board board, @Nullable String kind, @Nullable String label, @Nullable String parent) {
    if (kind == null && label == null && parent == null) {
      return null;
    }
    TaskFilter filter = TaskFilter.builder().kind(kind).label(label).under(parent).build();
    if (parent != null) {
      Checks.at("parent", () -> board.status(parent));
    }
    return filter::matches;
  }

  /** The tasks that match, by id. */
  public static Stream<Task> search(Queries queries, TaskFilter filter) {
    return paged(page -> queries.search(filter, page));
  }

  /**
   * The submitted and cancelled tasks that match, the latest first, read only as far as they are
   * taken.
   */
  public static Stream<Task> finished(Queries queries, TaskFilter filter) {
    return paged(page -> queries.finished(filter, page));
  }

  /** A task's events, newest first. */
  public static Stream<Event> history(Queries queries, String taskId) {
    return paged(page -> queries.history(taskId, page));
  }

  /** What all the programs on a task have cost. */
  public static Spent spent(Queries queries, String taskId) {
    Spent spent = Spent.NOTHING;
    for (Event event : (Iterable<Event>) history(queries, taskId)::iterator) {
      spent = spent.plus(event);
    }
    return spent;
  }

  /** The handed-in work that needs no person: someone is on it, or is expected to take it. */
  public static List<Task> atGates(Summary summary) {
    Set<String> needPerson =
        summary.needsAttention().stream().map(Task::id).collect(Collectors.toSet());
    return summary.unfinished().stream()
        .filter(task -> task.gate() != null && !needPerson.contains(task.id()))
        .toList();
  }

  public static int finishedCount(Summary summary) {
    return summary.count(Status.SUBMITTED) + summary.count(Status.CANCELLED);
  }

  private static <T> Stream<T> paged(Function<PageRequest, Page<T>> read) {
    PageRequest first = PageRequest.first(PAGE);
    return Stream.iterate(
            Optional.of(read.apply(first)),
            Optional::isPresent,
            page -> page.map(Page::nextCursor).map(first::at).map(read))
        .flatMap(page -> page.orElseThrow().items().stream());
  }
}
