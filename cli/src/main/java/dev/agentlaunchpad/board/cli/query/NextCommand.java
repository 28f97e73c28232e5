package dev.agentlaunchpad.board.cli.query;

import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Claiming;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.cli.view.TaskPage;
import dev.agentlaunchpad.board.operations.Payloads;

final class NextCommand extends Command {

  NextCommand() {
    super("next", "Show the task that a claim would take, without taking it.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(Claiming.CAPABILITY, Claiming.GATE)
        .and(Claiming.FILTERS)
        .details("Exits 2 if there is none.")
        .example("next")
        .example("next --agent agent-1 --capability java");
  }

  @Override
  public int run(Call call) {
    ClaimOptions options = Claiming.narrowed(call);
    Task task =
        call.queries().nextTask(call.arguments().optional(Call.AGENT), options).orElse(null);
    if (task == null) {
      call.report(Payloads.task(null), Text.of("Nothing to claim. `taskboard status` says why."));
      return NOTHING_TO_CLAIM;
    }
    return call.report(() -> Payloads.task(task), out -> TaskPage.printInFull(task, out));
  }
}
