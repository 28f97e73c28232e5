package dev.agentlaunchpad.board.cli.worker;

import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.operations.Payloads;

final class RevalidateCommand extends Command {

  RevalidateCommand() {
    super("revalidate", "Check a lease and the task's repository again.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(Call.TASK_ID).example("revalidate parser --agent agent-1");
  }

  @Override
  public int run(Call call) {
    Lease lease = call.worker().revalidate(call.taskId());
    return call.report(Payloads.revalidate(lease), TaskText.leased("Revalidated", lease));
  }
}
