package dev.agentlaunchpad.board.cli.worker;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Claiming;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.view.TaskPage;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.mcp.internal.Payloads;
import java.time.Duration;

final class ClaimCommand extends Command {
  private static final Parameter ID =
      Parameter.optionalArgument("ID", "The task. Default: the best ready one.");
  private static final Parameter WAIT =
      Parameter.flagOrOption(
          "--wait", "SECONDS", "Wait for work to appear: for so long, or without end.");

  ClaimCommand() {
    super("claim", "Take a lease on a task, or on the best one that fits.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(ID, WAIT, Claiming.CAPABILITY, Claiming.WORKTREE)
        .details(
            "Without an id it prints the task's brief, or exits 2 if there is nothing to claim.")
        .example("claim parser --agent agent-1")
        .example("claim --agent agent-1 --wait --json");
  }

  @Override
  public int run(Call call) throws InterruptedException {
    Arguments arguments = call.arguments();
    arguments.exclusive(ID, WAIT);
    ClaimOptions options = Claiming.options(arguments).build();
    if (arguments.has(ID)) {
      Lease lease = call.worker().claim(arguments.required(ID), options);
      return call.report(Payloads.lease(lease), TaskText.leased("Claimed", lease));
    }
    Duration limit = arguments.isBare(WAIT) ? null : arguments.read(WAIT, Loose::seconds);
    NextClaim next =
        arguments.has(WAIT)
            ? Claiming.answer(call.worker().awaitNext(options, limit))
            : call.worker().claimNext(options);
    call.report(() -> Payloads.claimNext(next), out -> print(next, out));
    return next.task() == null ? NOTHING_TO_CLAIM : DONE;
  }

  private static void print(NextClaim next, Output out) {
    Task task = next.task();
    if (task == null) {
      out.line(
          "Nothing to claim (" + Wire.word(requireNonNull(next.reason())) + "). " + next.message());
      return;
    }
    out.line(
        TaskText.leased(next.isResumed() ? "Resumed" : "Claimed", requireNonNull(task.lease())));
    out.blankLine();
    TaskPage.printTitle(task, out);
    TaskPage.printBrief(requireNonNull(next.brief()), out);
  }
}
