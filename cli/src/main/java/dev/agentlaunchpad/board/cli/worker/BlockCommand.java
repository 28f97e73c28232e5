package dev.agentlaunchpad.board.cli.worker;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Definition;
import dev.agentlaunchpad.board.cli.command.Flags;
import dev.agentlaunchpad.board.cli.command.OperationCommand;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.operations.SteeringOperations;
import dev.agentlaunchpad.board.operations.TaskIds;
import dev.agentlaunchpad.board.operations.WorkerOperations;
import java.io.IOException;
import java.util.List;

/**
 * A worker's block or a planner's. A worker that has lost its lease must not stop its successor.
 */
final class BlockCommand {
  private static final Parameter FORCE =
      Parameter.flag("--force", "Act as a planner, though an agent is named.");

  private BlockCommand() {}

  static Definition definition() {
    Definition planners =
        OperationCommand.of(SteeringOperations.BLOCK_TASKS)
            .details(
                "It stops whoever works on them, at no cost in attempts, and a run saves the work. A named agent with one task acts as a worker: it needs a reason, and can block only its own task or an open one.")
            .example("block parser lexer --reason 'The grammar is changing'")
            .example("block deploy --agent agent-1 --reason 'Needs the staging key'")
            .says(done -> TaskText.changed("Blocked", done));
    return new Definition(
        planners.syntax().and(List.of(FORCE)),
        call -> isWorkers(call) ? asWorker(call) : planners.action().run(call));
  }

  private static boolean isWorkers(Call call) {
    return call.arguments().optional(Call.AGENT) != null
        && !call.arguments().flag(FORCE)
        && !call.arguments().has(Flags.of(TaskIds.MORE));
  }

  private static int asWorker(Call call) throws IOException, InterruptedException {
    try {
      return OperationCommand.of(WorkerOperations.BLOCK)
          .says(task -> TaskText.changed("Blocked", task))
          .action()
          .run(call);
    } catch (BoardException e) {
      boolean isOthers =
          e.code() == ErrorCode.NOT_CLAIMED
              || (e.code() == ErrorCode.ILLEGAL_TRANSITION
                  && call.board().status(call.taskId()).gate() != null);
      throw isOthers && !call.wantsJson()
          ? new BoardException(
              e.code(),
              e.withoutAdvice().getMessage() + " To stop it as a planner, add --force.",
              e)
          : e;
    }
  }
}
