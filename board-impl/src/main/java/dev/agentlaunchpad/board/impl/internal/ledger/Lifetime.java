package dev.agentlaunchpad.board.impl.internal.ledger;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.spi.Store;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import javax.inject.Inject;
import javax.inject.Singleton;

/** What has to stop when the board closes: its background threads first, and then its store. */
@Singleton
public final class Lifetime {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final Store store;
  private final Deque<Runnable> endings = new ArrayDeque<>();
  private boolean ending;
  private volatile boolean ended;

  @Inject
  Lifetime(Store store) {
    this.store = store;
  }

  /** Daemon threads, started as jobs come. A job under way finishes before the store closes. */
  public ScheduledExecutorService threads(String name, int count) {
    ScheduledThreadPoolExecutor executor =
        new ScheduledThreadPoolExecutor(
            count,
            job -> {
              Thread thread = new Thread(job, name);
              thread.setDaemon(true);
              return thread;
            },
            new ThreadPoolExecutor.DiscardPolicy());
    executor.setRemoveOnCancelPolicy(true);
    onEnd(() -> stop(executor));
    return executor;
  }

  /** Runs at closing, before what was registered earlier. */
  public synchronized void onEnd(Runnable action) {
    endings.push(action);
  }

  void checkOpen() {
    if (ended) {
      throw BoardException.needingRestart("The board is closed; open it again.");
    }
  }

  public void end() {
    List<Runnable> actions;
    synchronized (this) {
      if (ending) {
        return;
      }
      ending = true;
      actions = List.copyOf(endings);
    }
    for (Runnable action : actions) {
      action.run();
    }
    ended = true;
    store.close();
  }

  private static void stop(ExecutorService executor) {
    executor.shutdownNow();
    try {
      executor.awaitTermination(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
