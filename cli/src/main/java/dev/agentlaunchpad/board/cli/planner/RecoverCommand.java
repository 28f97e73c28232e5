package dev.agentlaunchpad.board.cli.planner;

import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.Outcome;
import dev.agentlaunchpad.board.Recovery;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.command.HandIn;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.operations.Payloads;
import java.util.List;

final class RecoverCommand extends Command {
  private static final Parameter ID = Parameter.optionalArgument("ID", "The task.");
  private static final Parameter ALL =
      Parameter.flag("--all", "Every task that is failed or expired.");
  private static final Parameter OUTCOME =
      Parameter.option("--outcome", "OUTCOME", "retry, completed, blocked or cancelled. Required.");

  RecoverCommand() {
    super("recover", "Settle a task that failed or is held after an expiry.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(ID, ALL, OUTCOME, HandIn.NOTE)
        .and(HandIn.OPTIONS)
        .example("recover parser --outcome retry")
        .example("recover --all --outcome retry --note 'The registry is back'");
  }

  @Override
  public int run(Call call) {
    Arguments arguments = call.arguments();
    arguments.exclusive(ID, ALL);
    Recovery recovery = arguments.word(OUTCOME, Recovery.class);
    Completion work = HandIn.read(call, arguments.optional(ID));
    if (!arguments.flag(ALL)) {
      Outcome outcome = call.planner().recover(arguments.required(ID), recovery, work);
      return call.report(Payloads.outcome(outcome), TaskText.changed("Recovered", outcome));
    }
    List<Outcome> outcomes = call.planner().recoverAll(recovery, work);
    return call.report(
        () -> Payloads.recoverAll(outcomes),
        out -> {
          if (outcomes.isEmpty()) {
            out.line("No task is failed or expired.");
          }
          outcomes.forEach(outcome -> out.line(TaskText.changed("Recovered", outcome)));
        });
  }
}
