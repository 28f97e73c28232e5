package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A connection and its prepared statements. It stays in auto-commit mode, because each dialect
 * begins and ends transactions in its own words. Synchronized for the sake of {@link Heartbeat}.
 */
final class Session {
  private final Connection connection;
  private final Map<String, PreparedStatement> statements = new HashMap<>();
  private boolean closed;
  private @Nullable SQLException failure;
  private Transaction.@Nullable Kept kept;

  /** Reads the row at which a result stands. */
  interface Reading<T> {
    T of(ResultSet row) throws SQLException;
  }

  Session(Connection connection) {
    this.connection = connection;
  }

  Connection connection() {
    return connection;
  }

  /** Runs statements that are not worth keeping. */
  synchronized void script(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.executeUpdate(sql);
    }
  }

  /** Runs statements for their effect. */
  synchronized void run(String sql, Object... values) throws SQLException {
    bind(sql, values).execute();
  }

  /** The rows of one query. */
  synchronized <T> List<T> rows(String sql, Reading<T> reading, Object... values)
      throws SQLException {
    return read(bind(sql, values).executeQuery(), reading);
  }

  /** The only row of one query. */
  <T> T row(String sql, Reading<T> reading, Object... values) throws SQLException {
    return rows(sql, reading, values).get(0);
  }

  /** Sends several statements in one round trip, and gives the only row of the last query. */
  synchronized <T> T lastRow(String sql, Reading<T> reading, Object... values) throws SQLException {
    PreparedStatement statement = bind(sql, values);
    ResultSet last = null;
    for (boolean isQuery = statement.execute();
        isQuery || statement.getUpdateCount() >= 0;
        isQuery = statement.getMoreResults(Statement.KEEP_CURRENT_RESULT)) {
      last = isQuery ? statement.getResultSet() : last;
    }
    return read(requireNonNull(last), reading).get(0);
  }

  /** Notes that the database has failed, so that this session is not to be trusted. */
  synchronized SQLException failed(SQLException cause) {
    failure = cause;
    return cause;
  }

  synchronized @Nullable SQLException failure() {
    return failure;
  }

  /** Keeps one view for the next writer, and gives the one that was kept. */
  synchronized Transaction.@Nullable Kept exchangeKept(Transaction.@Nullable Kept next) {
    Transaction.Kept before = kept;
    kept = next;
    return before;
  }

  synchronized boolean isClosed() {
    return closed;
  }

  /** Ends the connection itself, and so any transaction, even if it belongs to a pool. */
  synchronized void discard() {
    try {
      if (!closed) {
        connection.abort(Runnable::run);
      }
    } catch (SQLException ignored) {
      // It is broken already.
    }
    close();
  }

  synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    try (connection) {
      for (PreparedStatement statement : statements.values()) {
        statement.close();
      }
    } catch (SQLException ignored) {
      // All that was acknowledged is committed, so there is nothing to lose or to report.
    }
  }

  private PreparedStatement bind(String sql, Object... values) throws SQLException {
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      statements.put(sql, statement);
    }
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
    return statement;
  }

  private static <T> List<T> read(ResultSet result, Reading<T> reading) throws SQLException {
    try (result) {
      List<T> rows = new ArrayList<>();
      while (result.next()) {
        rows.add(reading.of(result));
      }
      return rows;
    }
  }
}
