package dev.agentlaunchpad.board.cli.query;

import dev.agentlaunchpad.board.Transition;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Table;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.operations.Payloads;
import java.util.List;

final class TransitionsCommand extends Command {
  private static final Parameter ID = Parameter.optionalArgument("ID", "The task.");

  TransitionsCommand() {
    super("transitions", "List the lifecycle's steps, or those open to one task.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(ID).example("transitions").example("transitions parser");
  }

  @Override
  public int run(Call call) {
    String id = call.arguments().optional(ID);
    List<Transition> steps =
        id == null ? call.queries().transitions() : call.queries().transitions(id);
    return call.report(() -> Payloads.listTransitions(steps), out -> print(steps, out));
  }

  private static void print(List<Transition> steps, Output out) {
    if (steps.isEmpty()) {
      out.line("The task's status is final.");
      return;
    }
    Table table = new Table("FROM", "ACTION", "TO", "WHEN").keepWhole(3);
    for (Transition step : steps) {
      table.row(
          TaskText.status(step.from()),
          step.action(),
          TaskText.status(step.to()),
          step.condition());
    }
    table.print(out);
  }
}
