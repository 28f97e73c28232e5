package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.impl.internal.store.MemoryStore;
import dev.agentlaunchpad.board.impl.internal.store.StateFiles;
import dev.agentlaunchpad.board.spi.Store;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import javax.sql.DataSource;

/**
 * A board in a SQL database: a table of documents and a table of index entries, both ordered by
 * key. Each call is one {@link Transaction}.
 *
 * <p>After any failure of the database its session is thrown away, and the next call connects anew;
 * that is all there is to recovery. Only the start of a transaction is ever repeated.
 */
public final class JdbcStore implements Store {
  /**
   * More than a pool holds, since after a restart of the server all of its connections are dead.
   */
  private static final int MOST_STALE_SESSIONS = 16;

  private final Dialect dialect;
  private volatile boolean found;

  private JdbcStore(Dialect dialect) {
    this.dialect = dialect;
  }

  /** Opens nothing yet. A file that does not exist is a new board, created by the first write. */
  public static JdbcStore sqlite(Path file, boolean readOnly) {
    require("org.sqlite.JDBC", "SQLite", "org.xerial:sqlite-jdbc");
    return new JdbcStore(new Sqlite(new SqliteFile(StateFiles.realPath(file), readOnly)));
  }

  /** Connects to nothing yet. A board that does not exist is created by the first write. */
  public static JdbcStore postgres(PostgresUrl url, String board) {
    require("org.postgresql.Driver", "PostgreSQL", "org.postgresql:postgresql");
    require("com.zaxxer.hikari.HikariDataSource", "PostgreSQL", "com.zaxxer:HikariCP");
    return new JdbcStore(new Postgres(new PostgresServer(url), url.toString(), board));
  }

  /** As {@link #postgres(PostgresUrl, String)}, on a host's connections. */
  public static JdbcStore postgres(DataSource source, String board) {
    require("org.postgresql.Driver", "PostgreSQL", "org.postgresql:postgresql");
    return new JdbcStore(new Postgres(new HostConnections(source), "the data source", board));
  }

  /** Whether the database holds this board. Writes nothing. */
  public boolean hasBoard() {
    if (!found && !dialect.isAbsent()) {
      found = withSession(dialect::findBoard, (session, there) -> there);
    }
    return found;
  }

  @Override
  public <T> T read(Function<Reader, T> work) {
    if (!hasBoard()) {
      return new MemoryStore().read(work);
    }
    return transact(/* forWriting= */ false, work);
  }

  @Override
  public <T> T write(Function<Writer, T> work) {
    if (!hasBoard()) {
      found =
          withSession(
              session -> {
                dialect.createBoard(session);
                return dialect.findBoard(session);
              },
              (session, there) -> there);
    }
    return transact(/* forWriting= */ true, work);
  }

  @Override
  public void awaitChange(Duration limit) throws InterruptedException {
    if (found) {
      dialect.awaitChange(limit);
    } else {
      Thread.sleep(limit.toMillis());
    }
  }

  @Override
  public String format() {
    return dialect.product() + ", schema version " + dialect.version();
  }

  @Override
  public OptionalLong sizeBytes() {
    return OptionalLong.of(hasBoard() ? withSession(dialect::sizeBytes, (session, n) -> n) : 0);
  }

  @Override
  public void close() {
    dialect.close();
  }

  private <T> T transact(boolean forWriting, Function<? super Transaction, T> work) {
    Start<Optional<Instant>> begin = forWriting ? dialect::beginWrite : dialect::beginRead;
    return withSession(
        begin,
        (session, time) -> {
          Transaction transaction = new Transaction(dialect, session, time, forWriting);
          try {
            T result = work.apply(transaction);
            transaction.finish();
            return result;
          } catch (RuntimeException | Error e) {
            abandon(session, e);
            throw e;
          }
        });
  }

  /** A refusal keeps its session. An {@link Error} may have struck in the middle of a statement. */
  private static void abandon(Session session, Throwable reason) throws SQLException {
    if (session.failure() != null || !(reason instanceof RuntimeException)) {
      session.discard();
    } else {
      session.run("ROLLBACK");
    }
  }

  private <S, T> T withSession(Start<S> start, Rest<S, T> rest) {
    // Pools and drivers give up at the sight of an interrupt, which would fail a sound call.
    boolean interrupted = Thread.interrupted();
    try {
      for (int stale = 0; ; stale++) {
        Session session = dialect.take();
        boolean started = false;
        try {
          S state = start.on(session);
          started = true;
          return rest.on(session, state);
        } catch (SQLException e) {
          session.discard();
          if (started || stale == MOST_STALE_SESSIONS || !dialect.isStale(e)) {
            throw e;
          }
        } finally {
          if (!started) {
            session.discard();
          }
          dialect.giveBack(session);
        }
      }
    } catch (SQLException e) {
      throw Failures.of(dialect, e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static void require(String className, String store, String artifact) {
    try {
      Class.forName(className, /* initialize= */ false, JdbcStore.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw BoardException.needingRestart(
          "The " + store + " store needs " + artifact + "; add it to your dependencies.", e);
    }
  }

  /** A first step that is safe to repeat on another session. */
  private interface Start<S> {
    S on(Session session) throws SQLException;
  }

  private interface Rest<S, T> {
    T on(Session session, S state) throws SQLException;
  }
}
