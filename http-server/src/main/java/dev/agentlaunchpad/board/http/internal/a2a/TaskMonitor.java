package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.Subscription;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Looks at tasks when they may have changed, on one thread for all: after an event of the task in
 * any process, at a time that the last look asked for, and on a slow round that finds what makes no
 * event, such as a task gone in a reset.
 */
final class TaskMonitor implements AutoCloseable {
  private static final Duration TICK = Duration.ofMillis(250);

  /** The tasks to watch, and what to do about each. */
  interface Watchlist {
    Collection<String> taskIds();

    /** Returns when, by the board's clock, to look again even if nothing happens. */
    Optional<Instant> look(String taskId);
  }

  private final Queries queries;
  private final Watchlist watchlist;
  private final Duration round;
  private final Consumer<String> warnings;
  private final ScheduledThreadPoolExecutor thread;
  private final Set<String> queued = ConcurrentHashMap.newKeySet();
  private final Map<String, Instant> appointments = new HashMap<>();
  private @Nullable Subscription events;
  private boolean failing;

  TaskMonitor(
      String name,
      Queries queries,
      Watchlist watchlist,
      Duration round,
      Consumer<String> warnings) {
    this.queries = queries;
    this.watchlist = watchlist;
    this.round = round;
    this.warnings = warnings;
    this.thread =
        new ScheduledThreadPoolExecutor(
            1,
            work -> {
              Thread daemon = new Thread(work, name);
              daemon.setDaemon(true);
              return daemon;
            },
            new ThreadPoolExecutor.DiscardPolicy());
  }

  /** Starts, unless it has. Until then it costs neither a thread nor a read. */
  @SuppressWarnings("FutureReturnValueIgnored") // They report their own failures.
  synchronized void start() {
    if (events != null || thread.isShutdown()) {
      return;
    }
    events =
        queries.follow(
            EventFilter.builder().build(),
            queries.lastSequence(),
            event -> Optional.ofNullable(event.taskId()).ifPresent(this::lookSoon));
    thread.scheduleWithFixedDelay(
        guarded(() -> watchlist.taskIds().forEach(this::lookSoon)),
        0,
        round.toMillis(),
        TimeUnit.MILLISECONDS);
    thread.scheduleWithFixedDelay(
        guarded(this::keepAppointments), 0, TICK.toMillis(), TimeUnit.MILLISECONDS);
  }

  void lookSoon(String taskId) {
    if (queued.add(taskId)) {
      execute(() -> look(taskId));
    }
  }

  /** Runs work between two looks. */
  void execute(Runnable work) {
    thread.execute(guarded(work));
  }

  private void look(String taskId) {
    queued.remove(taskId);
    appointments.remove(taskId);
    watchlist.look(taskId).ifPresent(time -> appointments.put(taskId, time));
    failing = false;
  }

  private void keepAppointments() {
    if (!appointments.isEmpty()) {
      Instant now = queries.now();
      appointments.forEach(
          (taskId, time) -> {
            if (!time.isAfter(now)) {
              lookSoon(taskId);
            }
          });
    }
  }

  /** After a failure the next round tries again, so one warning does for a series of failures. */
  private Runnable guarded(Runnable work) {
    return () -> {
      try {
        work.run();
      } catch (RuntimeException e) {
        if (!failing && !thread.isShutdown()) {
          warnings.accept("A2A cannot follow its tasks for now: " + e);
        }
        failing = true;
      }
    };
  }

  /** Finishes the work that is queued. It sends no interrupt, which would close a store's file. */
  @Override
  public synchronized void close() {
    if (events != null) {
      events.close();
    }
    thread.shutdown();
    try {
      thread.awaitTermination(5, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
