package dev.agentlaunchpad.board.cli.worker;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.operations.Payloads;

final class BlockCommand extends Command {
  private static final Parameter REASON =
      Parameter.option("--reason", "TEXT", "What it waits for. Required.");

  BlockCommand() {
    super("block", "Put a task on hold until someone unblocks it.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(Call.TASK_ID, REASON)
        .example("block deploy --agent agent-1 --reason 'Needs the staging key'");
  }

  @Override
  public int run(Call call) {
    String reason = call.arguments().required(REASON);
    Task task = call.worker().block(call.taskId(), reason);
    return call.report(Payloads.changed(task), TaskText.changed("Blocked", task));
  }
}
