package dev.agentlaunchpad.board.cli.work;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Subscription;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.terminal.Escapes;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.mcp.internal.Payloads;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/** One claimed task, from starting the program to telling the board how it went. */
final class Attempt {
  /** Ctrl-C reaches the program too, which may exit before our own signal is handled. */
  private static final Duration SIGNAL_LAG = Duration.ofMillis(150);

  private static final Duration LOOK_EVERY = Duration.ofMillis(500);

  private final Call call;
  private final Program program;
  private final StopSignal stop;
  private final NextClaim claim;
  private final Task task;

  Attempt(Call call, Program program, StopSignal stop, NextClaim claim) {
    this.call = call;
    this.program = program;
    this.stop = stop;
    this.claim = claim;
    this.task = requireNonNull(claim.task());
  }

  /** Tells whether the task was handed in. */
  boolean run() throws IOException, InterruptedException {
    LeaseKeeper lease =
        new LeaseKeeper(call.board(), requireNonNull(task.lease()), call.terminal()::warn);
    say(
        Text.of(claim.isResumed() ? "Resumed " : "Claimed ")
            .add(TaskText.id(task.id()))
            .add("  " + task.title()));
    try (Subscription unused = call.queries().watch(stop::wake)) {
      Optional<String> headBefore = program.head();
      try (Child child = start()) {
        supervise(child, lease);
        return conclude(child, lease, headBefore);
      }
    } catch (IOException e) {
      release("The worker could not run " + program.name() + ".");
      throw e;
    }
  }

  private Child start() throws IOException {
    String brief = Escapes.visible(Payloads.json(Payloads.claimNext(claim))) + "\n";
    return new Child(program.start(task.id()), brief, call.terminal().err(), stop::wake);
  }

  private void supervise(Child child, LeaseKeeper lease) throws InterruptedException {
    LeaseKeeper.Standing standing = LeaseKeeper.Standing.HELD;
    while (child.isRunning() && !stop.isRequested() && standing != LeaseKeeper.Standing.LOST) {
      child.noteDescendants();
      boolean renewsSooner =
          standing == LeaseKeeper.Standing.HELD && lease.untilRenewal().compareTo(LOOK_EVERY) < 0;
      stop.awaitNews(renewsSooner ? lease.untilRenewal() : LOOK_EVERY);
      standing = lease.check();
    }
  }

  private boolean conclude(Child child, LeaseKeeper lease, Optional<String> headBefore)
      throws IOException, InterruptedException {
    boolean stopping = child.isRunning() ? stop.isRequested() : stop.comesWithin(SIGNAL_LAG);
    LeaseKeeper.Standing standing = lease.check();
    if (stopping || standing == LeaseKeeper.Standing.LOST) {
      child.stop();
    }
    if (standing == LeaseKeeper.Standing.LOST) {
      say(
          Text.of(
              Style.YELLOW,
              "Lost the lease on " + task.id() + "; stopped " + program.name() + "."));
      return false;
    }
    if (standing == LeaseKeeper.Standing.SETTLED) {
      Task settled = call.board().status(task.id());
      say(TaskText.changed(program.name() + " settled", settled));
      return settled.submission() != null;
    }
    if (stopping) {
      release("The worker was stopped.");
      return false;
    }
    if (child.exitStatus() != 0) {
      fail(
          (program.name()
                  + " exited with status "
                  + child.exitStatus()
                  + ".\n"
                  + child.stderrTail())
              .strip());
      return false;
    }
    return complete(program.head().filter(head -> !headBefore.equals(Optional.of(head))));
  }

  private boolean complete(Optional<String> newHead) {
    Completion work =
        Completion.builder()
            .summary(program.name() + " exited with status 0.")
            .commitHash(newHead.orElse(null))
            .build();
    try {
      say(TaskText.changed("Completed", call.worker().complete(task.id(), work)));
      return true;
    } catch (BoardException e) {
      if (e.code() == ErrorCode.STORAGE_ERROR) {
        throw e;
      }
      call.terminal().warn(String.valueOf(e.getMessage()));
      fail("The board refused the work (" + e.code() + "): " + e.getMessage());
      return false;
    }
  }

  private void fail(String reason) {
    endLease("Failed", () -> call.worker().fail(task.id(), reason));
  }

  private void release(String note) {
    endLease("Released", () -> call.worker().release(task.id(), note));
  }

  private void endLease(String verb, Supplier<Task> ending) {
    try {
      say(TaskText.changed(verb, ending.get()));
    } catch (BoardException e) {
      if (e.code() == ErrorCode.STORAGE_ERROR) {
        throw e;
      }
      call.terminal().warn("The lease had ended already. " + e.getMessage());
    }
  }

  private void say(Text line) {
    call.terminal().tell(Text.of(Style.CYAN, call.agent() + ": ").add(line));
  }
}
