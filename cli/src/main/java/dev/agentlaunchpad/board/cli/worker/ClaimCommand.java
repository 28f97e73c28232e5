package dev.agentlaunchpad.board.cli.worker;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Brief;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Worker;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Claiming;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.command.Flags;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.view.BriefPage;
import dev.agentlaunchpad.board.cli.view.TaskPage;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.operations.Invocation;
import dev.agentlaunchpad.board.operations.Param;
import dev.agentlaunchpad.board.operations.Payloads;
import dev.agentlaunchpad.board.operations.SharedParameters;
import dev.agentlaunchpad.board.operations.WorkerOperations;
import java.time.Duration;
import java.util.Map;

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
    return Syntax.of(ID, WAIT)
        .and(flags().parameters())
        .details(
            "It prints the task's brief. Without an id it exits 2 if there is nothing to claim.")
        .example("claim parser --agent agent-1")
        .example("claim --agent agent-1 --wait --json")
        .example("claim --agent reviewer --gate review");
  }

  @Override
  public int run(Call call) throws InterruptedException {
    Arguments arguments = call.arguments();
    arguments.exclusive(ID, WAIT);
    Flags flags = flags();
    for (Param filter : SharedParameters.CLAIM_FILTERS) {
      arguments.exclusive(ID, flags.get(filter.name()));
    }
    Map<String, Object> values = flags.read(call);
    Worker worker = call.worker();
    ClaimOptions options =
        SharedParameters.claimOptions(
            Invocation.exact(call.board(), WorkerOperations.CLAIM_NEXT, values));
    if (arguments.has(ID)) {
      NextClaim taken = worker.take(arguments.required(ID), options);
      return call.report(() -> Payloads.claim(taken), out -> printNamed(taken, out));
    }
    Duration limit = arguments.isBare(WAIT) ? null : arguments.read(WAIT, Loose::seconds);
    NextClaim next =
        arguments.has(WAIT)
            ? Claiming.answer(worker.awaitNext(options, limit))
            : worker.claimNext(options);
    call.report(() -> Payloads.claimNext(next), out -> print(next, out));
    return next.task() == null ? NOTHING_TO_CLAIM : DONE;
  }

  private static Flags flags() {
    return new Flags(WorkerOperations.CLAIM_NEXT.alsoTaking(SharedParameters.GATE).parameters());
  }

  private static void printNamed(NextClaim taken, Output out) {
    out.line(TaskText.leased("Claimed", requireNonNull(requireNonNull(taken.task()).lease())));
    Brief brief = requireNonNull(taken.brief());
    if (brief.hasSubstance()) {
      BriefPage.print(brief, out);
    }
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
    BriefPage.print(requireNonNull(next.brief()), out);
  }
}
