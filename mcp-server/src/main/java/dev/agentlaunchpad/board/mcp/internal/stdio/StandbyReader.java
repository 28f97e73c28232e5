package dev.agentlaunchpad.board.mcp.internal.stdio;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the input read while a call stalls.
 *
 * <p>The serving thread reads and runs calls by turns, so an ordinary call changes no threads. A
 * second thread stands by. When the calls have run for a while it takes over the reading, and it
 * hands that back after the first read that ends when they are done. Only the serving thread ever
 * runs a call.
 */
final class StandbyReader {
  private static final int PATIENCE_MILLIS = 200;

  private final Input input;
  private long runs;
  private long stalledRun;
  private boolean isRunning;
  private boolean isAsleep;
  private boolean isRelieving;
  private boolean hasNews;
  private boolean hasEnded;
  private boolean isClosed;
  private @Nullable Throwable failure;

  /** What the two threads take turns at. */
  interface Input {
    /** Queues the requests at hand, waiting for some if need be. False at the end of input. */
    boolean readSome() throws IOException;

    /** Answers the queued requests that need no board, and tells whether more may be queued. */
    boolean answerWithoutBoard();
  }

  StandbyReader(Input input) {
    this.input = input;
    Thread thread = new Thread(this::standBy, "taskboard-standby-reader");
    thread.setDaemon(true);
    thread.start();
  }

  /** Reads some requests, or waits for the other thread to. False at the end of input. */
  boolean readSome() throws IOException {
    synchronized (this) {
      while (isRelieving && !hasNews) {
        pause(0);
      }
      if (failure instanceof Error error) {
        throw error;
      }
      if (failure != null) {
        throw (RuntimeException) failure;
      }
      if (hasNews || hasEnded) {
        hasNews = false;
        return !hasEnded;
      }
    }
    boolean hasMore = input.readSome();
    synchronized (this) {
      hasEnded = !hasMore;
    }
    return hasMore;
  }

  /** Runs calls on this thread, with the input read meanwhile if they take long. */
  void during(Runnable calls) {
    synchronized (this) {
      runs++;
      isRunning = true;
      if (isAsleep) {
        notifyAll();
      }
    }
    try {
      calls.run();
    } finally {
      synchronized (this) {
        isRunning = false;
        if (isRelieving) {
          notifyAll();
        }
      }
    }
  }

  synchronized void close() {
    isClosed = true;
    notifyAll();
  }

  private void standBy() {
    try {
      while (awaitStall()) {
        do {
          takeOverReading();
        } while (staysOn());
      }
    } catch (IOException e) {
      fail(new UncheckedIOException(e));
    } catch (RuntimeException | Error e) {
      fail(e);
    }
  }

  /** The standby thread polls while calls run, since waking it for each would slow them down. */
  private synchronized boolean awaitStall() {
    while (!isClosed) {
      long seen = runs;
      pause(PATIENCE_MILLIS);
      if (runs == seen && isRunning) {
        stalledRun = runs;
        isRelieving = true;
        return true;
      }
      isAsleep = true;
      while (runs == seen && !isClosed) {
        pause(0);
      }
      isAsleep = false;
    }
    return false;
  }

  private void takeOverReading() throws IOException {
    boolean hasRoom = input.answerWithoutBoard();
    synchronized (this) {
      if (!hasRoom || hasEnded) {
        pause(PATIENCE_MILLIS);
        return;
      }
    }
    boolean hasMore = input.readSome();
    synchronized (this) {
      hasEnded = !hasMore;
      hasNews = true;
      notifyAll();
    }
  }

  private synchronized boolean staysOn() {
    isRelieving = isRunning && runs == stalledRun;
    notifyAll();
    return isRelieving;
  }

  private synchronized void fail(Throwable cause) {
    failure = cause;
    isRelieving = false;
    notifyAll();
  }

  @SuppressWarnings("WaitNotInLoop") // Its callers loop.
  private void pause(int millis) {
    try {
      wait(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UncheckedIOException(new InterruptedIOException("Serving was interrupted"));
    }
  }
}
