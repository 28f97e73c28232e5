package dev.agentlaunchpad.board.cli.planner;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.operations.Payloads;

final class AssignCommand extends Command {
  private static final Parameter ASSIGNEE =
      Parameter.optionalArgument("ASSIGNEE", "The only agent that may claim it.");
  private static final Parameter CLEAR = Parameter.flag("--clear", "Lift the reservation.");

  AssignCommand() {
    super("assign", "Reserve a task for an agent, or lift the reservation.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(Call.TASK_ID, ASSIGNEE, CLEAR)
        .example("assign parser agent-2")
        .example("assign parser --clear");
  }

  @Override
  public int run(Call call) {
    Arguments arguments = call.arguments();
    arguments.exclusive(ASSIGNEE, CLEAR);
    String assignee = arguments.flag(CLEAR) ? null : arguments.required(ASSIGNEE);
    Task task = call.planner().assign(call.taskId(), assignee);
    String state =
        task.assignee() == null
            ? " is reserved for nobody."
            : " is reserved for " + task.assignee() + ".";
    return call.report(Payloads.changed(task), TaskText.id(task.id()).add(state));
  }
}
