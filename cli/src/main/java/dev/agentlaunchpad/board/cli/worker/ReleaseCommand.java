package dev.agentlaunchpad.board.cli.worker;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.command.HandIn;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.operations.Payloads;

final class ReleaseCommand extends Command {

  private static final Parameter WAIT_FOR =
      Parameter.repeated("--wait-for", "ID", "A task that it has to wait for from now on.");

  ReleaseCommand() {
    super("release", "Give a held task back, at no cost in attempts.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(Call.TASK_ID, HandIn.NOTE, WAIT_FOR)
        .example("release parser --agent agent-1 --note 'The lexer is done'")
        .example("release parser --agent agent-1 --wait-for lexer");
  }

  @Override
  public int run(Call call) {
    Task task =
        call.worker()
            .release(
                call.taskId(),
                call.arguments().optional(HandIn.NOTE),
                call.arguments().names(WAIT_FOR));
    return call.report(Payloads.changed(task), TaskText.changed("Released", task));
  }
}
