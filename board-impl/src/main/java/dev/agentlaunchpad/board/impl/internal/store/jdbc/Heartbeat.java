package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Tells the server each second that a writer is still at work, so that only a frozen one loses its
 * lock: a stopped process sends nothing, and neither does a thread that sleeps or waits.
 */
final class Heartbeat {
  private final Map<Session, Thread> writers = new ConcurrentHashMap<>();

  Heartbeat(Ticker ticker) {
    ticker.eachSecond(() -> writers.keySet().forEach(this::beat));
  }

  /** Speaks for the calling thread on this session. */
  void watch(Session session) {
    writers.put(session, Thread.currentThread());
  }

  /** Stops the heartbeats of this session. */
  void forget(Session session) {
    synchronized (session) {
      writers.remove(session);
    }
  }

  private void beat(Session session) {
    Thread writer = writers.get(session);
    if (writer == null || writer.getState() != Thread.State.RUNNABLE) {
      return;
    }
    synchronized (session) {
      try {
        if (writers.containsKey(session)) {
          session.run("SELECT 1");
        }
      } catch (SQLException ignored) {
        // The writer meets the same failure at its next step, and reports it.
      }
    }
  }
}
