package dev.agentlaunchpad.board.http.internal;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import org.eclipse.jetty.ee11.servlet.ServletContextRequest;
import org.eclipse.jetty.io.AbstractEndPoint;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;

/**
 * Notices that a client has gone while its response is open. The servlet API tells of that only
 * when a write fails, which is too late for a waiter, so this listens on the connection itself.
 */
final class DisconnectDetector implements Callback {
  private final AbstractEndPoint connection;
  private final Runnable action;
  private volatile boolean stopped;

  DisconnectDetector(HttpServletRequest request, Runnable action) {
    this.connection =
        (AbstractEndPoint)
            ServletContextRequest.getServletContextRequest(request)
                .getConnectionMetaData()
                .getConnection()
                .getEndPoint();
    this.action = action;
  }

  synchronized void watch() {
    if (!stopped) {
      connection.tryFillInterested(this);
    }
  }

  /** Hands the connection back to Jetty, for the client's next request. */
  synchronized void stopWatching() {
    stopped = true;
    connection.getFillInterest().onFail(new CancellationException());
  }

  void disconnect() {
    stopped = true;
    connection.close();
  }

  @Override
  public void succeeded() {
    if (hasGone()) {
      action.run();
    } else {
      watch();
    }
  }

  @Override
  public void failed(Throwable cause) {
    if (!stopped) {
      action.run();
    }
  }

  /** A request pipelined behind an open response counts too: its first byte is now spent. */
  private synchronized boolean hasGone() {
    try {
      return !stopped && connection.fill(BufferUtil.allocate(1)) != 0;
    } catch (IOException e) {
      return true;
    }
  }
}
