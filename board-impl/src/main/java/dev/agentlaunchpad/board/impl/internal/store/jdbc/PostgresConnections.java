package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** The connections to a PostgreSQL server. */
interface PostgresConnections {
  /** How long a server may be silent before it counts as gone. */
  int TIMEOUT_SECONDS = 10;

  Session take() throws SQLException;

  void giveBack(Session session);

  void close();

  /** A session to hold between calls. */
  default Session takeForLong() throws SQLException {
    return take();
  }

  /** Borrows from a pool, which would give up if the thread is interrupted as it waits. */
  static Connection borrow(DataSource pool) throws SQLException {
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return pool.getConnection();
        } catch (SQLException e) {
          if (!Thread.interrupted()) {
            throw e;
          }
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
