package dev.agentlaunchpad.board.cli.planner;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.command.HandIn;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.operations.Payloads;

final class UnblockCommand extends Command {

  UnblockCommand() {
    super("unblock", "Reopen a blocked task.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(Call.TASK_ID, HandIn.NOTE)
        .example("unblock deploy --note 'The key is in the vault'");
  }

  @Override
  public int run(Call call) {
    Task task = call.planner().unblock(call.taskId(), call.arguments().optional(HandIn.NOTE));
    return call.report(Payloads.changed(task), TaskText.changed("Unblocked", task));
  }
}
