package dev.agentlaunchpad.board.impl.internal.engine;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Subscription;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.Checks;
import java.time.Duration;
import java.time.Instant;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.inject.Inject;
import javax.inject.Singleton;
import org.jspecify.annotations.Nullable;

/**
 * Agents that wait for work, served in the order they came. One thread looks for all of them, when
 * the board changes and when a retry delay or a wait ends.
 */
@Singleton
final class Waiters {
  private final Transactions transactions;
  private final Claims claims;
  private final Finishing finishing;
  private final ChangeFeed changes;
  private final ScheduledExecutorService thread;
  private final Queue<Waiter> waiting = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean roundQueued = new AtomicBoolean();

  @Inject
  Waiters(
      Transactions transactions,
      Claims claims,
      Finishing finishing,
      ChangeFeed changes,
      Lifetime lifetime) {
    this.transactions = transactions;
    this.claims = claims;
    this.finishing = finishing;
    this.changes = changes;
    this.thread = lifetime.thread("taskboard-waiters");
    lifetime.onEnd(() -> waiting.forEach(waiter -> waiter.result.cancel(false)));
  }

  static boolean endsWait(NextClaim answer, ClaimOptions options) {
    return answer.task() != null || (options.stopWhenDrained() && answer.isDrained());
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The clean-up cannot fail.
  CompletableFuture<NextClaim> await(
      String agentId, ClaimOptions options, @Nullable Duration limit) {
    Waiter waiter = new Waiter(agentId, options);
    Subscription subscription = changes.watch(this::queueRound);
    Future<?> deadline =
        thread.schedule(
            () -> waiter.attempt(true),
            TimeUnit.MILLISECONDS.convert(requireNonNullElse(limit, Checks.LONGEST)),
            TimeUnit.MILLISECONDS);
    waiting.add(waiter);
    waiter.result.whenComplete(
        (answer, failure) -> {
          waiting.remove(waiter);
          subscription.close();
          deadline.cancel(false);
        });
    // Work may have come between the caller's first try and the subscription.
    thread.execute(() -> waiter.attempt(false));
    return waiter.result;
  }

  private void queueRound() {
    if (roundQueued.compareAndSet(false, true)) {
      thread.execute(
          () -> {
            roundQueued.set(false);
            waiting.forEach(waiter -> waiter.attempt(false));
          });
    }
  }

  private final class Waiter {
    final CompletableFuture<NextClaim> result = new CompletableFuture<>();
    private final String agentId;
    private final ClaimOptions options;
    private @Nullable Future<?> retry;

    Waiter(String agentId, ClaimOptions options) {
      this.agentId = agentId;
      this.options = options;
    }

    void attempt(boolean last) {
      if (result.isDone()) {
        return;
      }
      try {
        NextClaim answer =
            transactions
                .read(ledger -> claims.nothingToClaim(ledger, agentId, options))
                .orElseGet(this::claim);
        if (last || endsWait(answer, options)) {
          deliver(answer);
        } else {
          retryAt(answer.retryAt());
        }
      } catch (RuntimeException e) {
        result.completeExceptionally(e);
      }
    }

    private NextClaim claim() {
      return transactions.write(
          ledger -> {
            if (result.isDone()) {
              throw new CancellationException();
            }
            return claims.claimNext(ledger, agentId, options);
          });
    }

    /** A caller who left during the commit will never hear of the task, so it goes back. */
    private void deliver(NextClaim answer) {
      Task task = answer.task();
      if (!result.complete(answer) && task != null && !answer.isResumed()) {
        transactions.change(
            task.id(),
            (ledger, held) ->
                finishing.release(
                    ledger,
                    held,
                    agentId,
                    "The agent stopped waiting as the task was claimed for it."));
      }
    }

    private void retryAt(@Nullable Instant time) {
      if (retry != null) {
        retry.cancel(false);
      }
      if (time != null) {
        long millis = Duration.between(transactions.read(Ledger::now), time).toMillis();
        retry = thread.schedule(() -> attempt(false), Math.max(millis, 1), TimeUnit.MILLISECONDS);
      }
    }
  }
}
