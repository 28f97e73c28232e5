package dev.agentlaunchpad.board.cli.worker;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.operations.Payloads;

final class FailCommand extends Command {
  private static final Parameter REASON =
      Parameter.option("--reason", "TEXT", "What went wrong. Required.");

  FailCommand() {
    super("fail", "Give a held task up, at the cost of an attempt.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(Call.TASK_ID, REASON)
        .example("fail parser --agent agent-1 --reason 'The tests hang'");
  }

  @Override
  public int run(Call call) {
    String reason = call.arguments().required(REASON);
    Task task = call.worker().fail(call.taskId(), reason);
    return call.report(Payloads.changed(task), TaskText.changed("Failed", task));
  }
}
