package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Runs a store's housekeeping each second, on one daemon thread. */
final class Ticker {
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(
          job -> {
            Thread thread = new Thread(job, "taskboard-store");
            thread.setDaemon(true);
            return thread;
          });

  @SuppressWarnings("FutureReturnValueIgnored") // The jobs throw nothing and end with the timer.
  void eachSecond(Runnable job) {
    timer.scheduleWithFixedDelay(job, 1, 1, TimeUnit.SECONDS);
  }

  void stop() {
    timer.shutdown();
  }
}
