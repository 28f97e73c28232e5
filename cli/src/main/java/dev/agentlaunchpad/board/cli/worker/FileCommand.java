package dev.agentlaunchpad.board.cli.worker;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.operations.Payloads;

final class FileCommand extends Command {
  private static final Parameter TITLE =
      Parameter.argument("TITLE", "One line that says what to do.");
  private static final Parameter DESCRIPTION =
      Parameter.option("--description", "TEXT", "What was found, and where.");

  FileCommand() {
    super("file", "File other work that was found while on a task.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(TITLE, DESCRIPTION)
        .details(
            "It answers the task that the agent holds, and is blocked until a planner accepts it.")
        .example("file 'The lexer drops tabs' --agent agent-1");
  }

  @Override
  public int run(Call call) {
    Arguments arguments = call.arguments();
    Task task = call.worker().fileTask(arguments.required(TITLE), arguments.optional(DESCRIPTION));
    return call.report(
        Payloads.changed(task),
        Text.of("Filed ")
            .add(TaskText.id(task.id()))
            .add("; it is blocked until a planner unblocks it."));
  }
}
