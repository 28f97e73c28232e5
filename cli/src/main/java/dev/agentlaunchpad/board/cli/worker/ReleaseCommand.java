package dev.agentlaunchpad.board.cli.worker;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.command.HandIn;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.mcp.internal.Payloads;

final class ReleaseCommand extends Command {

  ReleaseCommand() {
    super("release", "Give a held task back, at no cost in attempts.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(Call.TASK_ID, HandIn.NOTE)
        .example("release parser --agent agent-1 --note 'The lexer is done'");
  }

  @Override
  public int run(Call call) {
    Task task = call.worker().release(call.taskId(), call.arguments().optional(HandIn.NOTE));
    return call.report(Payloads.changed(task), TaskText.changed("Released", task));
  }
}
