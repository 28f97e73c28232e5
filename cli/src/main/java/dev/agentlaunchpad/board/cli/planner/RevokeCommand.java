package dev.agentlaunchpad.board.cli.planner;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.operations.Payloads;

final class RevokeCommand extends Command {
  private static final Parameter REASON =
      Parameter.option("--reason", "TEXT", "Why, for the next worker. Required.");

  RevokeCommand() {
    super("revoke", "End anyone's lease on a task, at no cost in attempts.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(Call.TASK_ID, REASON).example("revoke parser --reason 'The agent hangs'");
  }

  @Override
  public int run(Call call) {
    String reason = call.arguments().required(REASON);
    Task task = call.planner().revoke(call.taskId(), reason);
    return call.report(Payloads.changed(task), TaskText.changed("Revoked the lease on", task));
  }
}
