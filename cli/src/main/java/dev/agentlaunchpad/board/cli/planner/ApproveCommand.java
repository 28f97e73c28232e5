package dev.agentlaunchpad.board.cli.planner;

import dev.agentlaunchpad.board.Outcome;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.command.HandIn;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.mcp.internal.Payloads;

final class ApproveCommand extends Command {

  ApproveCommand() {
    super("approve", "Accept someone else's work in review.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(Call.TASK_ID, HandIn.NOTE).example("approve parser --agent reviewer");
  }

  @Override
  public int run(Call call) {
    String reviewer = call.agent();
    Outcome outcome =
        call.board()
            .planner(reviewer)
            .approve(call.taskId(), call.arguments().optional(HandIn.NOTE));
    return call.report(Payloads.outcome(outcome), TaskText.changed("Approved", outcome));
  }
}
