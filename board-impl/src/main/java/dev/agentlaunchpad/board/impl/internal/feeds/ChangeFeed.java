package dev.agentlaunchpad.board.impl.internal.feeds;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Subscription;
import dev.agentlaunchpad.board.impl.internal.ledger.BoardSettings;
import dev.agentlaunchpad.board.impl.internal.ledger.BoardStore;
import dev.agentlaunchpad.board.impl.internal.ledger.Lifetime;
import dev.agentlaunchpad.board.impl.internal.ledger.Transactions;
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
public final class ChangeFeed {
  /** Bounds how late an edit of the tasks file, or a clock that jumps, is noticed. */
  private static final Duration LONGEST_SLEEP = Duration.ofMillis(500);

  private final Store store;
  private final Transactions transactions;
  private final Consumer<String> warnings;
  private final ScheduledExecutorService thread;
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
  private final AtomicBoolean newcomers = new AtomicBoolean();
  private boolean running;

  /**
   * Every change logs an event, starts an epoch or previews a tasks file, and every expiry moves
   * the next one.
   */
  private record Position(
      long epoch, long sequence, @Nullable String tasksFile, @Nullable Instant nextExpiry) {}

  private record Look(Position position, Duration sleep) {}

  @Inject
  ChangeFeed(Store store, Transactions transactions, BoardSettings settings, Lifetime lifetime) {
    this.store = store;
    this.transactions = transactions;
    this.warnings = settings.warnings();
    this.thread = lifetime.threads("taskboard-changes", 1);
  }

  /**
   * Delivers the events after this one. If the store fails, the follower is run again when it is
   * back.
   */
  public synchronized Subscription follow(
      EventFilter filter, long after, Consumer<Event> listener) {
    Subscription subscription =
        subscribe(
            new Follower(
                transactions, filter, after, event -> guard(() -> listener.accept(event))));
    newcomers.set(true);
    return subscription;
  }

  public Subscription watch(Runnable listener) {
    return subscribe(() -> guard(listener));
  }

  private synchronized Subscription subscribe(Runnable entry) {
    transactions.leaveGroup();
    if (!running) {
      Look start = look();
      running = true;
      thread.execute(() -> poll(start));
    }
    listeners.add(entry);
    return () -> listeners.remove(entry);
  }

  private void poll(Look start) {
    Look last = start;
    boolean failing = false;
    boolean isLost = false;
    try {
      while (goesOn()) {
        try {
          boolean greeting = newcomers.getAndSet(false);
          if (!greeting) {
            store.awaitChange(last.sleep());
          }
          Look next = look();
          if (greeting || failing || !next.position().equals(last.position())) {
            tellAll();
          }
          last = next;
          failing = false;
          isLost = false;
        } catch (RuntimeException | Error e) {
          if (!failing && !thread.isShutdown()) {
            warn("Cannot follow the board for now: " + e.getMessage());
          }
          failing = true;
          if (!isLost && BoardStore.needsRestart(e)) {
            // No change will come to wake the listeners, and each learns why when it reads.
            isLost = true;
            listeners.forEach(this::wake);
          }
          Thread.sleep(LONGEST_SLEEP.toMillis());
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** One follower's damaged record does not keep the others from hearing. */
  private void tellAll() {
    BoardException failure = null;
    for (Runnable listener : listeners) {
      try {
        listener.run();
      } catch (BoardException e) {
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  private void wake(Runnable listener) {
    try {
      listener.run();
    } catch (BoardException ignored) {
      // A follower meets the failure that has been warned of.
    }
  }

  private synchronized boolean goesOn() {
    running = !listeners.isEmpty() && !thread.isShutdown();
    return running;
  }

  private Look look() {
    return transactions.read(
        ledger -> {
          TaskRecord leased = ledger.leased().first();
          Lease lease = leased == null ? null : ledger.leaseView(leased);
          Duration sleep =
              lease == null || lease.remaining().compareTo(LONGEST_SLEEP) > 0
                  ? LONGEST_SLEEP
                  : lease.remaining();
          return new Look(
              new Position(
                  ledger.meta().epoch(),
                  ledger.lastSequence(),
                  ledger.meta().feed().fingerprint(),
                  lease == null ? null : lease.expiresAt()),
              sleep);
        });
  }

  /** Runs a host's code, whose failure of any kind must not end the waking of everyone else. */
  private void guard(Runnable listener) {
    try {
      listener.run();
    } catch (Throwable e) {
      warn("A listener of the board failed: " + e);
    }
  }

  private void warn(String warning) {
    try {
      warnings.accept(warning);
    } catch (Throwable ignored) {
      // There is nobody left to tell.
    }
  }
}
