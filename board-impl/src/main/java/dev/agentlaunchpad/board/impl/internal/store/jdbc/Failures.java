package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.impl.internal.store.LockWait;
import java.net.SocketTimeoutException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;

/** Words for a database's failures. */
final class Failures {
  /** A failure that no waiting mends. */
  static final class Lasting extends SQLException {
    private static final long serialVersionUID = 1L;

    Lasting(String reason) {
      super(reason);
    }

    Lasting(String reason, SQLException cause) {
      super(reason, cause);
    }
  }

  private Failures() {}

  static BoardException of(Dialect dialect, SQLException e) {
    String message = "Cannot use " + dialect.place() + ": " + cause(e) + ".";
    return e instanceof Lasting
        ? BoardException.needingRestart(message, e)
        : new BoardException(ErrorCode.STORAGE_ERROR, message, e);
  }

  static BoardException unknownOutcome(Dialect dialect, SQLException e) {
    return new BoardException(
        ErrorCode.STORAGE_ERROR,
        "It is unknown whether the change was saved, as %s failed during the commit: %s. Check the task's status before you repeat the call."
            .formatted(dialect.place(), cause(e)),
        e);
  }

  static SQLException stillLocked(SQLException e) {
    return new SQLException(LockWait.GAVE_UP, e);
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
