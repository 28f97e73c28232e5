package dev.agentlaunchpad.board.runner.internal;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** A request to stop, and the news that ends the main loop's wait. */
public final class StopSignal {
  private static final Duration SIGNAL_LAG = Duration.ofMillis(150);

  private final CountDownLatch requested = new CountDownLatch(1);
  private final Semaphore news = new Semaphore(0);

  public void request() {
    requested.countDown();
    wake();
  }

  public boolean isRequested() {
    return requested.getCount() == 0;
  }

  /** Waits so long for a request, and tells whether there is one. */
  public boolean comesWithin(Duration time) throws InterruptedException {
    return requested.await(time.toMillis(), TimeUnit.MILLISECONDS);
  }

  /**
   * Whether a program's exit is down to a stop. A service manager signals the program too, which
   * may exit before our own signal is handled.
   */
  public boolean cameWith(int exitStatus) throws InterruptedException {
    return comesWithin(exitStatus > 0 ? SIGNAL_LAG : Duration.ZERO);
  }

  /** Ends the present or the next {@link #awaitNews}. */
  public void wake() {
    news.release();
  }

  /** Sleeps until a request, a {@link #wake} or the end of this time. For one thread only. */
  public void awaitNews(Duration time) throws InterruptedException {
    if (news.tryAcquire(time.toMillis(), TimeUnit.MILLISECONDS)) {
      news.drainPermits();
    }
  }
}
