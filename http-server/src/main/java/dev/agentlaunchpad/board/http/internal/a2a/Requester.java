package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Planner;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.Worker;
import dev.agentlaunchpad.board.http.internal.Caller;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The board as one caller may see and change it. */
record Requester(Board board, Caller caller) {
  /** A comment needs an author, and the operator has no name. */
  private static final String OPERATOR = "a2a";

  /** Whose tasks and webhooks these are; null for the operator. */
  @Nullable String owner() {
    return caller.agentId().orElse(null);
  }

  Planner planner() {
    return caller.agentId().map(board::planner).orElseGet(board::planner);
  }

  Worker commenter() {
    return board.worker(caller.agentId().orElse(OPERATOR));
  }

  /** The task, unless there is none or it is someone else's. */
  Optional<Task> find(String taskId) {
    return board
        .queries()
        .find(taskId)
        .filter(TaskFilter.builder().createdBy(owner()).build()::matches);
  }

  Task task(String taskId) {
    return find(taskId).orElseThrow(() -> A2aTasks.notFound(taskId));
  }

  /** Refuses a change unless the caller's token has the tool that would make it over MCP. */
  void require(String tool) {
    caller.require(tool);
  }
}
