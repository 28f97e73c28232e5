package dev.agentlaunchpad.board.cli.worker;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.command.HandIn;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.operations.Payloads;

final class SubmitCommand extends Command {

  SubmitCommand() {
    super("submit", "Hand in a held task with its commit.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(Call.TASK_ID, HandIn.COMMIT, HandIn.EVIDENCE)
        .details("The hash has 40 digits. In a SHA-256 repository, use complete.")
        .example("submit parser --agent agent-1 --commit \"$(git rev-parse HEAD)\"");
  }

  @Override
  public int run(Call call) {
    String agent = call.agent();
    String commit = call.arguments().required(HandIn.COMMIT);
    Task task =
        call.board().submit(call.taskId(), agent, commit, HandIn.evidence(call, call.taskId()));
    return call.report(Payloads.submit(task), TaskText.changed("Submitted", task));
  }
}
