package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/**
 * Waits for a board's commits, on a connection that it holds only while somebody waits. Behind a
 * pooler it only pauses between looks, since {@code LISTEN} would stay with a session that others
 * get next.
 */
final class PostgresListener {
  /** A read from a socket takes no notice of an interrupt, so it is made in pieces. */
  private static final long PIECE_MILLIS = 50;

  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(100);
  private static final Duration UNUSED = Duration.ofSeconds(10);

  private final PostgresConnections connections;
  private final ReentrantLock lock = new ReentrantLock();
  private @Nullable Session session;
  private long lastUsed;
  private volatile boolean behindPooler;
  private boolean closed;

  PostgresListener(PostgresConnections connections, Ticker ticker) {
    this.connections = connections;
    ticker.eachSecond(this::hangUpIfUnused);
  }

  void await(String channel, Duration limit) throws InterruptedException {
    if (behindPooler) {
      TimeUnit.NANOSECONDS.sleep(Math.min(limit.toNanos(), BETWEEN_LOOKS.toNanos()));
      return;
    }
    long deadline = System.nanoTime() + limit.toNanos();
    lock.lockInterruptibly();
    try {
      if (session != null) {
        receive(session.connection().unwrap(PGConnection.class), deadline);
      } else if (!closed) {
        // Returns at once, since a commit may have come just before.
        session = connections.takeForLong();
        behindPooler = PostgresConnections.isBehindPooler(session.connection());
        if (behindPooler) {
          hangUp();
        } else {
          session.script("LISTEN " + channel);
        }
      }
    } catch (SQLException e) {
      // The read that follows reports an outage. Where only listening fails, this is a slow poll.
      hangUp();
      TimeUnit.NANOSECONDS.sleep(deadline - System.nanoTime());
    } finally {
      lastUsed = System.nanoTime();
      lock.unlock();
    }
  }

  void close() {
    lock.lock();
    try {
      closed = true;
      hangUp();
    } finally {
      lock.unlock();
    }
  }

  private static void receive(PGConnection connection, long deadline)
      throws SQLException, InterruptedException {
    for (long left; (left = deadline - System.nanoTime()) > 0; ) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      int millis = (int) Math.min(TimeUnit.NANOSECONDS.toMillis(left) + 1, PIECE_MILLIS);
      if (connection.getNotifications(millis).length > 0) {
        return;
      }
    }
  }

  /** A listener that reads nothing would make the server keep every notification for it. */
  private void hangUpIfUnused() {
    if (lock.tryLock()) {
      try {
        if (System.nanoTime() - lastUsed > UNUSED.toNanos()) {
          hangUp();
        }
      } finally {
        lock.unlock();
      }
    }
  }

  private void hangUp() {
    if (session == null) {
      return;
    }
    try {
      session.script("UNLISTEN *");
    } catch (SQLException e) {
      session.discard();
    }
    connections.giveBack(session);
    session = null;
  }
}
