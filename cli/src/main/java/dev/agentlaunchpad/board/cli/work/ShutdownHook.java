package dev.agentlaunchpad.board.cli.work;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Ctrl-C or SIGTERM. The JVM's exit is held back until this is closed, so work can be put away. */
public final class ShutdownHook implements AutoCloseable {
  private static final long TIDYING_SECONDS = 20;

  private final CountDownLatch closed = new CountDownLatch(1);

  public ShutdownHook(Runnable stop) {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stopAndWait(stop), "taskboard-stop"));
  }

  private void stopAndWait(Runnable stop) {
    stop.run();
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
