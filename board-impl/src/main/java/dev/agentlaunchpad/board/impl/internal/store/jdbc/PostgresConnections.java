package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;
import org.postgresql.PGConnection;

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

  /**
   * Whether a pooler such as PgBouncer stands between this connection and the server, so that each
   * transaction may run in another session. A pooler makes up the process id that it greets with.
   */
  static boolean isBehindPooler(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet process = statement.executeQuery("SELECT pg_backend_pid()")) {
      return !process.next()
          || process.getInt(1) != connection.unwrap(PGConnection.class).getBackendPID();
    }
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
