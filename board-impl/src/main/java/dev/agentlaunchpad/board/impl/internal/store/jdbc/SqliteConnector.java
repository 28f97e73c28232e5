package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import dev.agentlaunchpad.board.impl.internal.store.LockWait;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Properties;
import org.sqlite.BusyHandler;
import org.sqlite.JDBC;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteOpenMode;

/** Opens connections to a SQLite file, never beside others that use a log which was deleted. */
final class SqliteConnector {
  private static final String SETTINGS =
      "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA journal_size_limit = 16777216;"
          + " PRAGMA wal_autocheckpoint = 4000";

  private final Path path;
  private final boolean readOnly;

  SqliteConnector(Path path, boolean readOnly) {
    this.path = path;
    this.readOnly = readOnly;
  }

  /** A connection that takes no locks, for a folder in which the log cannot be made. */
  Session withoutLocks() throws SQLException {
    return start(connect("?immutable=1", SQLiteOpenMode.READONLY));
  }

  /** A connection that shares the log with all others. */
  Session shared(boolean writable) throws SQLException {
    for (LockWait wait = new LockWait(); ; ) {
      boolean hasLog = SqliteLog.of(path).exists();
      if (hasLog || !writable || isUnused()) {
        // Only a connection that may write removes the log that it had to make.
        Session session =
            connect(
                "",
                readOnly && (hasLog || !writable)
                    ? SQLiteOpenMode.READONLY
                    : SQLiteOpenMode.READWRITE);
        // Connecting may take a while, as it loads the driver, and has not yet touched the log.
        if (!hasLog || SqliteLog.of(path).exists()) {
          return start(session);
        }
        session.close();
      }
      if (!wait.pause()) {
        throw new SQLException(
            "its -wal or -shm file was removed while another process has it open; resume or end that process");
      }
    }
  }

  /** In exclusive mode, SQLite opens a log only if no other connection has the database open. */
  private boolean isUnused() throws SQLException {
    Session probe = connect("", SQLiteOpenMode.READWRITE);
    try {
      probe.script("PRAGMA busy_timeout = 0; PRAGMA locking_mode = EXCLUSIVE");
      touch(probe);
      return true;
    } catch (SQLException e) {
      if (Sqlite.isBusy(e)) {
        return false;
      }
      throw e;
    } finally {
      probe.close();
    }
  }

  private Session connect(String query, SQLiteOpenMode mode) throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("open_mode", Integer.toString(mode.flag | SQLiteOpenMode.OPEN_URI.flag));
    properties.setProperty("jdbc.get_generated_keys", "false");
    SQLiteConnection connection =
        JDBC.createConnection(JDBC.PREFIX + path.toUri() + query, properties);
    // SQLite itself stays in auto-commit mode. Told so, the driver tries a BEGIN after each change.
    connection.getConnectionConfig().setAutoCommit(false);
    return new Session(connection);
  }

  private Session start(Session session) throws SQLException {
    try {
      BusyHandler.setHandler(session.connection(), new Waiting());
      touch(session);
      session.script(readOnly ? "PRAGMA query_only = ON" : SETTINGS);
      return session;
    } catch (SQLException e) {
      session.close();
      throw e;
    }
  }

  /** The first read, which opens the log. */
  private static void touch(Session session) throws SQLException {
    try {
      session.row("PRAGMA schema_version", row -> row.getInt(1));
    } catch (SQLException e) {
      throw e.getErrorCode() == SQLiteErrorCode.SQLITE_NOTADB.code
          ? new Failures.Lasting("it is not a SQLite database. It is left as it is", e)
          : e;
    }
  }

  /** SQLite's own pauses grow to 100 ms, in which a busy process takes the lock again and again. */
  private static final class Waiting extends BusyHandler {
    private LockWait wait = new LockWait();

    @Override
    protected int callback(int earlierCalls) {
      if (earlierCalls == 0) {
        wait = new LockWait();
      }
      return wait.pause() ? 1 : 0;
    }
  }
}
