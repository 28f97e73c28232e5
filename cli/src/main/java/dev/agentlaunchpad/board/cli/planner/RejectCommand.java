package dev.agentlaunchpad.board.cli.planner;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Verdict;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.operations.Payloads;

final class RejectCommand extends Command {

  RejectCommand() {
    super("reject", "Reopen work in review, with a note for the next worker.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(Call.TASK_ID)
        .and(Judging.OPTIONS)
        .example("reject parser --agent reviewer --note 'Comments are not parsed'");
  }

  @Override
  public int run(Call call) {
    String reviewer = call.agent();
    Verdict verdict = Judging.read(call.arguments(), Verdict::reject);
    Task task = call.board().planner(reviewer).judge(call.taskId(), verdict).task();
    return call.report(Payloads.rejected(task), TaskText.changed("Rejected", task));
  }
}
