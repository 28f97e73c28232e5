package dev.agentlaunchpad.board.cli.work;

import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Claiming;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Text;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Claims or waits, and makes an attempt, until it is stopped or the board is drained. */
final class WorkLoop {
  private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

  private final Call call;
  private final Program program;
  private final StopSignal stop;

  WorkLoop(Call call, Program program, StopSignal stop) {
    this.call = call;
    this.program = program;
    this.stop = stop;
  }

  void run(ClaimOptions options) throws IOException, InterruptedException {
    Duration pause = FIRST_PAUSE;
    while (!stop.isRequested()) {
      NextClaim claim = awaitClaim(options);
      if (claim == null) {
        return;
      }
      Task task = claim.task();
      if (task == null) {
        say("Drained. " + claim.message());
        return;
      }
      if (new Attempt(call, program, stop, claim).run() || !isNextAgain(task, options)) {
        pause = FIRST_PAUSE;
      } else if (!stop.comesWithin(pause)) {
        // A task without a cap on attempts would otherwise fail as fast as it can be started.
        pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
      }
    }
  }

  private boolean isNextAgain(Task task, ClaimOptions options) {
    return call.queries()
        .nextTask(call.agent(), options)
        .filter(next -> next.id().equals(task.id()))
        .isPresent();
  }

  /** Null if the stop came first. */
  private @Nullable NextClaim awaitClaim(ClaimOptions options) throws InterruptedException {
    CompletableFuture<NextClaim> pending = call.worker().awaitNext(options, null);
    if (!pending.isDone()) {
      say("Waiting for work.");
      var unused = pending.whenComplete((claim, failure) -> stop.wake());
    }
    while (!pending.isDone() && !stop.isRequested()) {
      stop.awaitNews(LONGEST_PAUSE);
    }
    return !pending.isDone() && pending.cancel(false) ? null : Claiming.answer(pending);
  }

  private void say(String line) {
    call.terminal().tell(Text.of(Style.CYAN, call.agent() + ": ").add(line));
  }
}
