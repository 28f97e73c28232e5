package dev.agentlaunchpad.board.mcp;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Worker;
import dev.agentlaunchpad.board.mcp.internal.Payloads;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The reply to a claim that waits for work. Cancelling it ends the wait, if that is not too late.
 */
final class Wait extends CompletableFuture<Reply> {
  private final Worker worker;
  private final CompletableFuture<NextClaim> claim;
  private volatile @Nullable BooleanSupplier isWanted;

  private Wait(Worker worker, CompletableFuture<NextClaim> claim) {
    this.worker = worker;
    this.claim = claim;
  }

  static Wait on(Worker worker, ClaimOptions options, Duration limit) {
    CompletableFuture<NextClaim> claim = worker.awaitNext(options, limit);
    Wait wait = new Wait(worker, claim);
    var unused = claim.whenComplete(wait::settle);
    return wait;
  }

  void keepClaimOnlyIf(BooleanSupplier isWanted) {
    this.isWanted = isWanted;
  }

  private void settle(@Nullable NextClaim next, @Nullable Throwable failure) {
    if (next != null && isWanted != null && !isWanted.getAsBoolean()) {
      giveBack(next);
    } else if (next != null) {
      complete(Reply.ofJson(Fit.text(Payloads.claimNext(next))));
    } else if (claim.isCancelled()) {
      super.cancel(false);
    } else {
      complete(Reply.failure(requireNonNull(failure)));
    }
  }

  private void giveBack(NextClaim next) {
    Task task = next.task();
    try {
      if (task != null && !next.isResumed()) {
        worker.release(task.id(), "The agent was gone as the task was claimed for it.");
      }
    } finally {
      super.cancel(false);
    }
  }

  /** Lets the board decide, so that a claim which it has made is still answered. */
  @Override
  public boolean cancel(boolean mayInterruptIfRunning) {
    return claim.cancel(false);
  }
}
