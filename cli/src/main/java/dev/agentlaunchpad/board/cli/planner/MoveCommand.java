package dev.agentlaunchpad.board.cli.planner;

import dev.agentlaunchpad.board.Column;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.Outcome;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.command.HandIn;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.operations.Payloads;

final class MoveCommand extends Command {
  private static final Parameter COLUMN =
      Parameter.argument("COLUMN", "backlog, in_progress, review or done.");

  MoveCommand() {
    super("move", "Move a task to the next kanban column, or back.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(Call.TASK_ID, COLUMN, HandIn.NOTE)
        .and(HandIn.OPTIONS)
        .details(
            "A move is the claim, release, completion or verdict that it stands for, with its checks.")
        .example("move parser in_progress --agent agent-1")
        .example("move parser done --agent agent-1 --summary 'Parses every statement'");
  }

  @Override
  public int run(Call call) {
    Column column = call.arguments().word(COLUMN, Column.class);
    Completion work = HandIn.read(call, call.taskId());
    String agent = call.agent();
    Outcome outcome = call.board().planner(agent).move(call.taskId(), column, work);
    return call.report(Payloads.outcome(outcome), TaskText.changed("Moved", outcome));
  }
}
