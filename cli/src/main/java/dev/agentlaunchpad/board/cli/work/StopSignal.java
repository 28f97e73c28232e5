package dev.agentlaunchpad.board.cli.work;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Ctrl-C or SIGTERM. The JVM's exit is held back until this is closed, so work can be put away. */
final class StopSignal implements AutoCloseable {
  private static final long TIDYING_SECONDS = 20;

  private final CompletableFuture<Boolean> requested = new CompletableFuture<>();
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Semaphore news = new Semaphore(0);

  private StopSignal() {}

  static StopSignal onShutdown() {
    StopSignal signal = new StopSignal();
    Runtime.getRuntime().addShutdownHook(new Thread(signal::requestAndWait, "taskboard-stop"));
    return signal;
  }

  boolean isRequested() {
    return requested.isDone();
  }

  /** Waits so long for a request, and tells whether there is one. */
  boolean comesWithin(Duration time) {
    return requested.copy().completeOnTimeout(false, time.toMillis(), TimeUnit.MILLISECONDS).join();
  }

  /** Ends the present or the next {@link #awaitNews}. */
  void wake() {
    news.release();
  }

  /** Sleeps until a request, a {@link #wake} or the end of this time. */
  void awaitNews(Duration time) throws InterruptedException {
    if (news.tryAcquire(time.toMillis(), TimeUnit.MILLISECONDS)) {
      news.drainPermits();
    }
  }

  private void requestAndWait() {
    requested.complete(true);
    wake();
    try {
      closed.await(TIDYING_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    closed.countDown();
  }
}
