package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGConnection;

/**
 * The connections to the server at a URL. One is kept for calls that come one after the other. A
 * pool starts only when calls overlap, so a command or an agent's server never pays for one.
 */
final class PostgresServer implements PostgresConnections {
  private static final int POOL_SIZE = 8;
  private static final int CONNECT_SECONDS = 5;

  private final String jdbcUrl;
  private final Properties properties = new Properties();
  private final Semaphore firstIsFree = new Semaphore(1);
  private volatile @Nullable Session first;
  private @Nullable HikariDataSource pool;
  private volatile @Nullable Boolean behindPooler;
  private volatile boolean closed;

  PostgresServer(PostgresUrl url) {
    jdbcUrl = url.jdbcUrl();
    properties.setProperty("ApplicationName", "taskboard");
    properties.setProperty("connectTimeout", Integer.toString(CONNECT_SECONDS));
    properties.setProperty("socketTimeout", Integer.toString(TIMEOUT_SECONDS));
    properties.setProperty("tcpKeepAlive", "true");
    properties.setProperty("prepareThreshold", "0");
    properties.putAll(url.driverProperties());
  }

  @Override
  public Session take() throws SQLException {
    if (!firstIsFree.tryAcquire()) {
      return session(PostgresConnections.borrow(pool()));
    }
    try {
      Session session = first;
      if (session == null || session.isClosed()) {
        session = takeForLong();
        first = session;
      }
      return session;
    } catch (SQLException | RuntimeException e) {
      firstIsFree.release();
      throw e;
    }
  }

  @Override
  public Session takeForLong() throws SQLException {
    // After an outage, something else may answer at this address.
    behindPooler = null;
    return session(requireNonNull(new Driver().connect(jdbcUrl, properties)));
  }

  @Override
  public void giveBack(Session session) {
    if (session != first) {
      session.close();
      return;
    }
    firstIsFree.release();
    if (closed) {
      closeFirst();
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    closeFirst();
    if (pool != null) {
      pool.close();
    }
  }

  /**
   * Keeps statements prepared, unless a pooler would hand them to its next client with the session.
   */
  private Session session(Connection connection) throws SQLException {
    Session session = new Session(connection);
    try {
      Boolean pooled = behindPooler;
      if (pooled == null) {
        pooled = PostgresConnections.isBehindPooler(connection);
        behindPooler = pooled;
      }
      if (!pooled) {
        connection.unwrap(PGConnection.class).setPrepareThreshold(1);
      }
      return session;
    } catch (SQLException e) {
      session.discard();
      throw e;
    }
  }

  private void closeFirst() {
    Session session = first;
    if (session != null && firstIsFree.tryAcquire()) {
      session.close();
    }
  }

  private synchronized HikariDataSource pool() throws SQLException {
    if (closed) {
      throw new Failures.Lasting("the board is closed");
    }
    if (pool == null) {
      HikariConfig config = new HikariConfig();
      config.setDriverClassName(Driver.class.getName());
      config.setJdbcUrl(jdbcUrl);
      config.setDataSourceProperties(properties);
      config.setMaximumPoolSize(POOL_SIZE);
      config.setMinimumIdle(0);
      config.setIdleTimeout(TimeUnit.SECONDS.toMillis(30));
      config.setConnectionTimeout(TimeUnit.SECONDS.toMillis(CONNECT_SECONDS));
      config.setValidationTimeout(TimeUnit.SECONDS.toMillis(2));
      config.setInitializationFailTimeout(-1);
      pool = new HikariDataSource(config);
    }
    return pool;
  }
}
