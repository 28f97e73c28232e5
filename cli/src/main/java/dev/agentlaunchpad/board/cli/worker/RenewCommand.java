package dev.agentlaunchpad.board.cli.worker;

import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Worker;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.operations.Payloads;
import java.time.Instant;

final class RenewCommand extends Command {
  private static final Parameter EXPECTED =
      Parameter.option("--expected-expires-at", "TIME", "Renew only if the lease still ends then.");

  RenewCommand() {
    super("renew", "Extend a lease, counted from now.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(Call.TASK_ID, EXPECTED).example("renew parser --agent agent-1");
  }

  @Override
  public int run(Call call) {
    Instant expected = call.arguments().read(EXPECTED, Loose::time);
    Worker worker = call.worker();
    Lease lease =
        expected == null ? worker.renew(call.taskId()) : worker.renew(call.taskId(), expected);
    return NewComments.report(call, Payloads.lease(lease), TaskText.leased("Renewed", lease));
  }
}
