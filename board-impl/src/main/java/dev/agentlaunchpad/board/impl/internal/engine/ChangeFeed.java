package dev.agentlaunchpad.board.impl.internal.engine;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Subscription;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.spi.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import javax.inject.Inject;
import javax.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** Tells listeners when the board changes. Its thread runs only while there are any. */
@Singleton
final class ChangeFeed {
  /** Bounds how late an edit of the tasks file, or a clock that jumps, is noticed. */
  private static final Duration LONGEST_SLEEP = Duration.ofMillis(500);

  private final Store store;
  private final Transactions transactions;
  private final Consumer<String> warnings;
  private final ScheduledExecutorService thread;
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
  private final AtomicBoolean newcomers = new AtomicBoolean();
  private boolean running;

  /** Every change logs an event or starts an epoch, and every expiry moves the next one. */
  private record Position(long epoch, long sequence, @Nullable Instant nextExpiry) {}

  private record Sighting(Position position, Duration sleep) {}

  @Inject
  ChangeFeed(Store store, Transactions transactions, Settings settings, Lifetime lifetime) {
    this.store = store;
    this.transactions = transactions;
    this.warnings = settings.warnings();
    this.thread = lifetime.thread("taskboard-changes");
  }

  /** As {@link #watch}, with a first call soon whether or not anything changes. */
  synchronized Subscription watchFromNow(Runnable listener) {
    Subscription subscription = watch(listener);
    newcomers.set(true);
    return subscription;
  }

  synchronized Subscription watch(Runnable listener) {
    transactions.leaveGroup();
    // A wrapper of its own, so that a listener given twice is removed once.
    Runnable entry = () -> listener.run();
    if (!running) {
      Sighting start = look();
      running = true;
      thread.execute(() -> poll(start));
    }
    listeners.add(entry);
    return () -> listeners.remove(entry);
  }

  private void poll(Sighting start) {
    Sighting last = start;
    boolean failing = false;
    try {
      while (goesOn()) {
        try {
          boolean greeting = newcomers.getAndSet(false);
          if (!greeting) {
            store.awaitChange(last.sleep());
          }
          Sighting next = look();
          if (greeting || failing || !next.position().equals(last.position())) {
            listeners.forEach(this::tell);
          }
          last = next;
          failing = false;
        } catch (BoardException e) {
          if (!failing && !thread.isShutdown()) {
            warnings.accept("Cannot follow the board for now: " + e.getMessage());
          }
          failing = true;
          Thread.sleep(LONGEST_SLEEP.toMillis());
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized boolean goesOn() {
    running = !listeners.isEmpty() && !thread.isShutdown();
    return running;
  }

  private Sighting look() {
    return transactions.read(
        ledger -> {
          TaskRecord leased = ledger.leased().first();
          Lease lease = leased == null ? null : ledger.leaseView(leased);
          Duration sleep =
              lease == null || lease.remaining().compareTo(LONGEST_SLEEP) > 0
                  ? LONGEST_SLEEP
                  : lease.remaining();
          return new Sighting(
              new Position(
                  ledger.meta().epoch(),
                  ledger.lastSequence(),
                  lease == null ? null : lease.expiresAt()),
              sleep);
        });
  }

  private void tell(Runnable listener) {
    try {
      listener.run();
    } catch (RuntimeException e) {
      warnings.accept("A listener of the board failed: " + e);
    }
  }
}
