package dev.agentlaunchpad.board.mcp;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.NextClaim;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The reply to a claim that waits for work. Cancelling it ends the wait, if that is not too late.
 */
final class Wait extends CompletableFuture<Reply> {
  private final CompletableFuture<NextClaim> claim;

  private Wait(CompletableFuture<NextClaim> claim) {
    this.claim = claim;
  }

  static Wait on(CompletableFuture<NextClaim> claim) {
    Wait wait = new Wait(claim);
    var unused = claim.whenComplete(wait::settle);
    return wait;
  }

  private void settle(@Nullable NextClaim next, @Nullable Throwable failure) {
    if (next != null) {
      complete(Reply.of(Payloads.claimNext(next)));
    } else if (claim.isCancelled()) {
      super.cancel(false);
    } else {
      complete(Reply.failure(requireNonNull(failure)));
    }
  }

  /** Lets the board decide, so that a claim which it has made is still answered. */
  @Override
  public boolean cancel(boolean mayInterruptIfRunning) {
    return claim.cancel(false);
  }
}
