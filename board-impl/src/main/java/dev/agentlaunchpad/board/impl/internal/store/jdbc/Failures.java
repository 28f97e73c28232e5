package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import java.net.SocketTimeoutException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;

/** Words for a database's failures. */
final class Failures {
  /** How long a writer waits for another, as on the JSON file. */
  static final Duration PATIENCE = Duration.ofSeconds(30);

  private Failures() {}

  static BoardException of(Dialect dialect, SQLException e) {
    return new BoardException(
        ErrorCode.STORAGE_ERROR, "Cannot use " + dialect.place() + ": " + cause(e) + ".", e);
  }

  static BoardException unknownOutcome(Dialect dialect, SQLException e) {
    return new BoardException(
        ErrorCode.STORAGE_ERROR,
        "It is unknown whether the change was saved, as "
            + dialect.place()
            + " failed during the commit: "
            + cause(e)
            + ". Check the task's status before you repeat the call.",
        e);
  }

  static SQLException stillLocked(SQLException e) {
    return new SQLException(
        "another process has been writing for "
            + PATIENCE.toSeconds()
            + " s; try again when it is done, or resume or end it if it is stopped",
        e);
  }

  static boolean isTimeout(SQLException e) {
    return e.getCause() instanceof SocketTimeoutException;
  }

  private static String cause(SQLException e) {
    if (isTimeout(e)) {
      return "the server did not answer in time";
    }
    if (e instanceof SQLTransientConnectionException && e.getCause() instanceof SQLException last) {
      return cause(last);
    }
    // Further lines quote the statement and its values.
    String line = String.valueOf(e.getMessage()).lines().findFirst().orElse("no reason given");
    return line.endsWith(".") ? line.substring(0, line.length() - 1) : line;
  }
}
