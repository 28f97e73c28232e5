package dev.agentlaunchpad.board.impl.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import java.util.List;
import java.util.UUID;

/** What a board has to be able to do, whatever odd input it was made from. */
final class Exercise {
  private Exercise() {}

  /** Reads all there is, finishes the ready tasks, and takes a new task through its life. */
  static void use(Board board) {
    Queries queries = board.queries();
    queries.summary();
    queries.criticalPath();
    queries.agents(PageRequest.first());
    queries.events(EventFilter.builder().build(), PageRequest.first(100));
    for (Task task : queries.tasks()) {
      assertThat(board.status(task.id()).status()).isEqualTo(task.status());
      queries.brief(task.id());
    }
    board.admin().reap();
    for (Task task : board.listTasks()) {
      assertThat(task.blockedBy()).isEmpty();
      finishUnlessRefused(board, task);
    }
    String id =
        board.planner().addTasks(List.of(TaskSpec.builder("New").build())).get(0).task().id();
    String agent = UUID.randomUUID().toString();
    board.claim(id, agent);
    assertThat(board.submit(id, agent, Seeds.COMMIT).status()).isEqualTo(Status.SUBMITTED);
  }

  private static void finishUnlessRefused(Board board, Task task) {
    // A repository would make git look at whatever folder the input names.
    if (task.spec().repository() != null) {
      return;
    }
    String agent = task.assignee() != null ? task.assignee() : "x";
    try {
      board
          .worker(agent)
          .claim(
              task.id(), ClaimOptions.builder().capabilities(task.spec().capabilities()).build());
      board.submit(task.id(), agent, Seeds.COMMIT);
    } catch (BoardException e) {
      assertThat(e.code())
          .as(e.getMessage())
          .isIn(ErrorCode.LEASE_LIMIT, ErrorCode.PATH_CONFLICT, ErrorCode.EVIDENCE_MISSING);
    }
  }
}
