package dev.agentlaunchpad.board.mcp.internal;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Page;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads that the servers and the commands share. The streams hold one page at a time. */
public final class BoardReads {
  private static final int PAGE = 100;

  private BoardReads() {}

  public static Optional<Task> find(Board board, String taskId) {
    try {
      return Optional.of(board.status(taskId));
    } catch (BoardException e) {
      if (e.code() == ErrorCode.TASK_NOT_FOUND) {
        return Optional.empty();
      }
      throw e;
    }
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

  public static int finishedCount(Summary summary) {
    return summary.count(Status.SUBMITTED) + summary.count(Status.CANCELLED);
  }

  private static Stream<Task> paged(Function<PageRequest, Page<Task>> read) {
    PageRequest first = PageRequest.first(PAGE);
    return Stream.iterate(
            Optional.of(read.apply(first)),
            Optional::isPresent,
            page -> page.map(Page::nextCursor).map(first::at).map(read))
        .flatMap(page -> page.orElseThrow().items().stream());
  }
}
