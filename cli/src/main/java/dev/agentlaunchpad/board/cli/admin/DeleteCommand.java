package dev.agentlaunchpad.board.cli.admin;

import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.operations.Payloads;

final class DeleteCommand extends Command {

  DeleteCommand() {
    super("delete", "Remove a task. Its events stay.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(Call.TASK_ID)
        .details("A task that is leased or has dependents is refused.")
        .example("delete T7");
  }

  @Override
  public int run(Call call) {
    String id = call.taskId();
    call.board().admin().deleteTask(id);
    return call.report(Payloads.deleteTask(id), Text.of("Deleted ").add(TaskText.id(id)).add("."));
  }
}
