package dev.agentlaunchpad.board.cli.planner;

import dev.agentlaunchpad.board.Redo;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.cli.view.Words;
import dev.agentlaunchpad.board.operations.Payloads;

final class RedoCommand extends Command {
  private static final Parameter REASON =
      Parameter.option("--reason", "TEXT", "What is wrong, for the follow-up's brief. Required.");

  RedoCommand() {
    super("redo", "Have a submitted or cancelled task done again.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(Call.TASK_ID, REASON)
        .details(
            "The task stays final, and a follow-up is added. Dependents that have not started wait for that instead.")
        .example("redo parser --reason 'Comments are not parsed'");
  }

  @Override
  public int run(Call call) {
    String reason = call.arguments().required(REASON);
    Redo redo = call.planner().redo(call.taskId(), reason);
    return call.report(
        () -> Payloads.redo(call.taskId(), redo),
        out -> {
          out.line(
              Text.of("Added ")
                  .add(TaskText.id(redo.followUp().id()))
                  .add(" to redo " + call.taskId() + "."));
          if (!redo.redirected().isEmpty()) {
            out.line("Now waiting for it: " + Words.some(redo.redirected()) + ".");
          }
          if (!redo.alreadyStarted().isEmpty()) {
            out.line(
                "Already started or done on the earlier work: "
                    + String.join(", ", redo.alreadyStarted())
                    + ".");
          }
        });
  }
}
