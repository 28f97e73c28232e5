package dev.agentlaunchpad.board.cli.planner;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.mcp.internal.Payloads;

final class CancelCommand extends Command {
  private static final Parameter REASON = Parameter.option("--reason", "TEXT", "Why.");

  CancelCommand() {
    super("cancel", "Give a task up for good.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(Call.TASK_ID, REASON)
        .details("Tasks that depend on it never become ready.")
        .example("cancel T7 --reason 'Covered by T9'");
  }

  @Override
  public int run(Call call) {
    Task task = call.planner().cancel(call.taskId(), call.arguments().optional(REASON));
    return call.report(Payloads.changed(task), TaskText.changed("Cancelled", task));
  }
}
