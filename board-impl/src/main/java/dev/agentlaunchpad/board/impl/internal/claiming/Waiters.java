package dev.agentlaunchpad.board.impl.internal.claiming;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Subscription;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.impl.internal.feeds.ChangeFeed;
import dev.agentlaunchpad.board.impl.internal.ledger.BoardStore;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.ledger.Lifetime;
import dev.agentlaunchpad.board.impl.internal.ledger.Transactions;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.rules.Readiness;
import dev.agentlaunchpad.board.internal.Checks;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.inject.Inject;
import javax.inject.Singleton;
import org.jspecify.annotations.Nullable;

/**
 * Agents that wait for work, served in the order they came.
 *
 * <p>When the board changes, or a retry delay or a wait ends, one thread makes one search for all
 * of them, and sets a task aside for each that can have one. Other threads make those claims, so a
 * slow repository check or a held lock delays nobody else.
 */
@Singleton
public final class Waiters {
  private static final int MOST_CLAIMS_AT_ONCE = 16;
  private static final Duration AFTER_FAILURE = Duration.ofMillis(500);

  private final Transactions transactions;
  private final Claims claims;

  private final ChangeFeed changes;
  private final ScheduledExecutorService searching;
  private final Executor claiming;
  private final Queue<Waiter> waiting = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean roundQueued = new AtomicBoolean();

  /**
   * The task that is being claimed for each waiter. Like the timer, for the searching thread alone.
   */
  private final Map<Waiter, String> setAside = new HashMap<>();

  private @Nullable Future<?> timer;

  /** What a search found: a task for some waiters, and for the others why there is none. */
  private record Round(Map<Waiter, String> tasks, Map<Waiter, NextClaim> refusals, Instant now) {}

  @Inject
  Waiters(Transactions transactions, Claims claims, ChangeFeed changes, Lifetime lifetime) {

    this.transactions = transactions;
    this.claims = claims;

    this.changes = changes;
    this.claiming = lifetime.threads("taskboard-claims", MOST_CLAIMS_AT_ONCE);
    this.searching = lifetime.threads("taskboard-waiters", 1);
    lifetime.onEnd(() -> waiting.forEach(waiter -> waiter.result.cancel(false)));
  }

  public static boolean endsWait(NextClaim answer, ClaimOptions options) {
    return answer.task() != null || (options.stopWhenDrained() && answer.isDrained());
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The clean-up cannot fail.
  public CompletableFuture<NextClaim> await(
      String agentId, ClaimOptions options, @Nullable Duration limit) {
    Waiter waiter = new Waiter(agentId, options);
    Subscription subscription = changes.watch(this::queueRound);
    waiting.add(waiter);
    Future<?> deadline =
        after(
            requireNonNullElse(limit, Checks.LONGEST),
            () -> {
              waiter.isOverdue = true;
              queueRound();
            });
    waiter.result.whenComplete(
        (answer, failure) -> {
          waiting.remove(waiter);
          subscription.close();
          deadline.cancel(false);
        });
    // Work may have come between the caller's first try and the subscription.
    queueRound();
    return waiter.result;
  }

  private void queueRound() {
    if (roundQueued.compareAndSet(false, true)) {
      searching.execute(this::runRound);
    }
  }

  private void runRound() {
    roundQueued.set(false);
    List<Waiter> idle = waiting.stream().filter(waiter -> !setAside.containsKey(waiter)).toList();
    if (idle.isEmpty()) {
      return;
    }
    Round round;
    try {
      round = transactions.read(ledger -> search(ledger, idle));
    } catch (RuntimeException | Error e) {
      // A wait outlasts an outage of the store, and reports it if its time is up or no wait mends
      // it.
      idle.stream()
          .filter(waiter -> waiter.isOverdue || BoardStore.needsRestart(e))
          .forEach(waiter -> waiter.result.completeExceptionally(e));
      nextRoundAfter(AFTER_FAILURE);
      return;
    }
    setAside.putAll(round.tasks);
    round.tasks.forEach(this::startClaim);
    Instant retryAt = null;
    for (Map.Entry<Waiter, NextClaim> refusal : round.refusals.entrySet()) {
      Waiter waiter = refusal.getKey();
      if (waiter.isOverdue || endsWait(refusal.getValue(), waiter.options)) {
        waiter.result.complete(refusal.getValue());
      } else {
        retryAt = Readiness.earlier(retryAt, refusal.getValue().retryAt());
      }
    }
    if (retryAt != null) {
      nextRoundAfter(Duration.between(round.now, retryAt));
    }
  }

  private Round search(Ledger ledger, List<Waiter> idle) {
    Round round = new Round(new LinkedHashMap<>(), new LinkedHashMap<>(), ledger.now());
    ReadyQueue queue = new ReadyQueue(ledger);
    Set<String> taken = new HashSet<>(setAside.values());
    for (Waiter waiter : idle) {
      WorkRequest request = claims.request(ledger, waiter.agentId, waiter.options);
      TaskRecord held = ledger.heldBy(waiter.agentId);
      TaskRecord task =
          held != null ? held : queue.best(request, next -> taken.contains(next.id()));
      if (task == null) {
        round.refusals.put(waiter, queue.nothingFor(request));
      } else {
        taken.add(task.id());
        round.tasks.put(waiter, task.id());
      }
    }
    return round;
  }

  private void startClaim(Waiter waiter, String taskId) {
    Set<String> others = new HashSet<>(setAside.values());
    others.remove(taskId);
    claiming.execute(
        () -> {
          try {
            claim(waiter, others);
          } catch (RuntimeException | Error e) {
            waiter.result.completeExceptionally(e);
          }
          searching.execute(
              () -> {
                setAside.remove(waiter);
                queueRound();
              });
        });
  }

  /** If another process was quicker, the wait goes on. */
  private void claim(Waiter waiter, Set<String> passOver) {
    NextClaim answer =
        transactions.write(
            ledger -> {
              if (waiter.result.isDone()) {
                throw new CancellationException();
              }
              return claims.claimNext(ledger, waiter.agentId, waiter.options, passOver);
            });
    Task task = answer.task();
    // A caller who left during the commit will never hear of the task, so it goes back.
    if (task != null && !waiter.result.complete(answer) && !answer.isResumed()) {
      transactions.change(
          task.id(),
          (ledger, held) ->
              claims.release(
                  ledger,
                  held,
                  waiter.agentId,
                  "The agent stopped waiting as the task was claimed for it."));
    }
  }

  private void nextRoundAfter(Duration delay) {
    if (timer != null) {
      timer.cancel(false);
    }
    timer = after(delay, this::queueRound);
  }

  private Future<?> after(Duration delay, Runnable action) {
    return searching.schedule(action, TimeUnit.MILLISECONDS.convert(delay), TimeUnit.MILLISECONDS);
  }

  private static final class Waiter {
    final CompletableFuture<NextClaim> result = new CompletableFuture<>();
    final String agentId;
    final ClaimOptions options;
    boolean isOverdue;

    Waiter(String agentId, ClaimOptions options) {
      this.agentId = agentId;
      this.options = options;
    }
  }
}
