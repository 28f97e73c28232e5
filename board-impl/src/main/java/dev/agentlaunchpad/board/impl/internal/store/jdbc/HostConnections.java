package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;

/** Connections from a host's data source, borrowed for one call and returned as they came. */
final class HostConnections implements PostgresConnections {
  private final DataSource source;
  private final Map<Session, Original> originals = new ConcurrentHashMap<>();

  private record Original(boolean autoCommit, int timeoutMillis) {}

  HostConnections(DataSource source) {
    this.source = source;
  }

  @Override
  public Session take() throws SQLException {
    Connection connection = PostgresConnections.borrow(source);
    Session session = new Session(connection);
    try {
      String product = connection.getMetaData().getDatabaseProductName();
      if (!product.equals("PostgreSQL")) {
        throw new Failures.Lasting(
            "it leads to " + product + " and not to PostgreSQL; for SQLite, give a state file");
      }
      Original original = new Original(connection.getAutoCommit(), connection.getNetworkTimeout());
      connection.setAutoCommit(true);
      connection.setNetworkTimeout(Runnable::run, TIMEOUT_SECONDS * 1000);
      originals.put(session, original);
      return session;
    } catch (SQLException e) {
      session.close();
      throw e;
    }
  }

  @Override
  public void giveBack(Session session) {
    Original original = requireNonNull(originals.remove(session));
    try {
      if (!session.isClosed()) {
        session.connection().setAutoCommit(original.autoCommit());
        session.connection().setNetworkTimeout(Runnable::run, original.timeoutMillis());
      }
    } catch (SQLException e) {
      session.discard();
    }
    session.close();
  }

  /** The data source is the host's to close. */
  @Override
  public void close() {}
}
