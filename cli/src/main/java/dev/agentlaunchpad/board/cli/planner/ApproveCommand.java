package dev.agentlaunchpad.board.cli.planner;

import dev.agentlaunchpad.board.Outcome;
import dev.agentlaunchpad.board.Verdict;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.operations.Payloads;
import java.util.List;

final class ApproveCommand extends Command {

  private static final Parameter LANDED =
      Parameter.option(
          "--landed-commit", "HASH", "At the gate land: the commit on the target branch.");

  ApproveCommand() {
    super("approve", "Pass someone else's work through the gate that it is at.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(Call.TASK_ID)
        .and(Judging.OPTIONS)
        .and(List.of(LANDED))
        .example("approve parser --agent reviewer")
        .example("approve parser --agent ci --gate check");
  }

  @Override
  public int run(Call call) {
    String reviewer = call.agent();
    Verdict verdict =
        Judging.read(call.arguments(), Verdict::approve)
            .landedAs(call.arguments().optional(LANDED));
    Outcome outcome = call.board().planner(reviewer).judge(call.taskId(), verdict);
    return call.report(Payloads.outcome(outcome), TaskText.changed("Approved", outcome));
  }
}
