package dev.agentlaunchpad.board.cli.worker;

import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.Outcome;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.command.HandIn;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.operations.Payloads;

final class CompleteCommand extends Command {

  CompleteCommand() {
    super("complete", "Hand in a held task with a summary and evidence.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(Call.TASK_ID)
        .and(HandIn.OPTIONS)
        .details("The summary is required, and so is evidence for each of the task's criteria.")
        .example("complete parser --agent agent-1 --summary 'Parses every statement'")
        .example("complete parser --summary Done --evidence c1='mvn verify passes'");
  }

  @Override
  public int run(Call call) {
    call.arguments().required(HandIn.SUMMARY);
    Completion work = HandIn.read(call, call.taskId());
    Outcome outcome = call.worker().complete(call.taskId(), work);
    return NewComments.report(
        call, Payloads.outcome(outcome), TaskText.changed("Completed", outcome));
  }
}
