package dev.agentlaunchpad.board.operations;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Worker;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** A claim that may still be waiting for work. */
record WaitingClaim(Worker worker, CompletableFuture<NextClaim> claim) {
  /**
   * The reply, in the caller's form. Cancelling it ends the wait, if that is not too late.
   *
   * @param isWanted asked when the wait ends; on false the task goes back and the reply is
   *     cancelled
   */
  <T> CompletableFuture<T> reply(Function<ToolReply, T> form, BooleanSupplier isWanted) {
    boolean waits = !claim.isDone();
    Later<T> reply = new Later<>(claim);
    var unused =
        claim.whenComplete(
            (next, failure) -> {
              try {
                if (next != null && waits && !isWanted.getAsBoolean()) {
                  giveBack(next);
                } else if (next != null) {
                  reply.complete(
                      form.apply(ToolReply.ofJson(Clipping.text(Payloads.claimNext(next)))));
                } else if (!claim.isCancelled()) {
                  reply.complete(form.apply(ToolReply.failure(requireNonNull(failure))));
                }
              } finally {
                // No effect on a reply that has been given.
                reply.completeExceptionally(new CancellationException());
              }
            });
    return reply;
  }

  private void giveBack(NextClaim next) {
    Task task = next.task();
    if (task != null && !next.isResumed()) {
      worker.release(task.id(), "The agent was gone as the task was claimed for it.");
    }
  }

  /** Lets the board decide on a cancellation, so that a claim which it has made is answered. */
  private static final class Later<T> extends CompletableFuture<T> {
    private final CompletableFuture<NextClaim> claim;

    Later(CompletableFuture<NextClaim> claim) {
      this.claim = claim;
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
      return claim.cancel(false);
    }
  }
}
