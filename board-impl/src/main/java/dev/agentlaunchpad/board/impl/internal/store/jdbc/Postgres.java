package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.impl.internal.store.LockWait;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A named board in the schema {@code taskboard}.
 *
 * <p>A writer takes an advisory lock on its board, and only then reads, so it sees every earlier
 * commit. The server ends a writer that is silent for {@link #SILENCE}; one that is only busy is
 * kept alive by the {@link Heartbeat}. Settings and locks last one transaction, so a connection
 * goes back to a host's pool as it came.
 */
final class Postgres implements Dialect {
  private static final String SILENCE = "'5s'";
  private static final String LOCK_NOT_AVAILABLE = "55P03";

  /** Statistics lag behind a restore or a new board, and a plan that scans is never right. */
  private static final String PLANS =
      """
      set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true),
      set_config('jit', 'off', true), set_config('plan_cache_mode', 'force_generic_plan', true)
      """;

  private static final String STANDING =
      """
      SELECT floor(extract(epoch FROM clock_timestamp()) * 1000)::bigint,
        (SELECT version FROM taskboard.migrations ORDER BY version DESC LIMIT 1),
        (SELECT id FROM taskboard.boards WHERE name = ?),
        current_setting('transaction_read_only')::boolean
      """;

  private static final String BEGIN_READ =
      "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SELECT " + PLANS + ";" + STANDING;

  /** The wait for the lock is cut into pieces, each shorter than the wait for a dead server. */
  private static final String BEGIN_WRITE =
      ("BEGIN ISOLATION LEVEL READ COMMITTED; SELECT " + PLANS)
          + (", set_config('idle_in_transaction_session_timeout', " + SILENCE + ", true)")
          + ", set_config('lock_timeout', '2s', true)"
          + ", CASE current_setting('synchronous_commit')"
          + " WHEN 'off' THEN set_config('synchronous_commit', 'on', true) END;"
          + ("SELECT pg_advisory_xact_lock_shared(" + PostgresSchema.LOCKS + ", 0),")
          + (" pg_advisory_xact_lock(" + PostgresSchema.LOCKS + ", ?);")
          + STANDING;

  /** The server's own timeout misses a client that froze halfway through a request or a reply. */
  private static final String END_FROZEN_WRITER =
      """
      SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_stat_activity USING (pid)
      WHERE locktype = 'advisory' AND granted AND classid = ?::integer::oid
        AND objid = ?::integer::oid AND objsubid = 2
        AND datname = current_database() AND usename = current_user
        AND wait_event_type = 'Client' AND state_change < clock_timestamp() - interval
      """
          + SILENCE;

  private final PostgresConnections connections;
  private final String server;
  private final String name;
  private final Ticker ticker = new Ticker();
  private final Heartbeat heartbeat = new Heartbeat(ticker);
  private final PostgresListener listener;
  private volatile @Nullable PostgresTables tables;
  private volatile int version = Migrations.LATEST;

  private record Standing(Instant time, int version) {}

  Postgres(PostgresConnections connections, String server, String name) {
    this.connections = connections;
    this.server = server;
    this.name = name;
    this.listener = new PostgresListener(connections, ticker);
  }

  @Override
  public boolean isAbsent() {
    return false;
  }

  @Override
  public Session take() throws SQLException {
    return connections.take();
  }

  @Override
  public void giveBack(Session session) {
    heartbeat.forget(session);
    connections.giveBack(session);
  }

  @Override
  public boolean findBoard(Session session) throws SQLException {
    OptionalInt id = PostgresSchema.findBoard(session, name);
    id.ifPresent(board -> tables = new PostgresTables(board));
    return id.isPresent();
  }

  @Override
  public void createBoard(Session session) throws SQLException {
    PostgresSchema.createBoard(session, name);
  }

  @Override
  public Optional<Instant> beginRead(Session session) throws SQLException {
    return Optional.of(session.lastRow(BEGIN_READ, this::checked, name).time);
  }

  @Override
  public Optional<Instant> beginWrite(Session session) throws SQLException {
    LockWait wait = new LockWait();
    int board = tables().board();
    while (true) {
      try {
        Standing standing = session.lastRow(BEGIN_WRITE, this::writersStanding, board, name);
        heartbeat.watch(session);
        PostgresSchema.migrate(session, standing.version);
        return Optional.of(standing.time);
      } catch (SQLException e) {
        if (!LOCK_NOT_AVAILABLE.equals(e.getSQLState())) {
          throw e;
        }
        if (wait.isOver()) {
          throw Failures.stillLocked(e);
        }
        session.run("ROLLBACK");
        session.run(END_FROZEN_WRITER, PostgresSchema.LOCKS, board);
      }
    }
  }

  @Override
  public Selects selects() {
    return tables().selects();
  }

  @Override
  public void apply(Session session, Collection<Row> rows, boolean commit) throws SQLException {
    tables().apply(session, rows, commit);
  }

  @Override
  public void clear(Session session) throws SQLException {
    tables().clear(session);
  }

  @Override
  public boolean isStale(SQLException failure) {
    return leavesDoubt(failure) && !Failures.isTimeout(failure);
  }

  /**
   * Only an error that the session survives is sure to be a rollback. A server that panics, as for
   * a full disk, names that cause first, and the lost connection follows in the chain.
   */
  @Override
  public boolean leavesDoubt(SQLException failure) {
    return Stream.iterate(failure, Objects::nonNull, SQLException::getNextException)
        .map(each -> requireNonNullElse(each.getSQLState(), ""))
        .anyMatch(state -> state.startsWith("08") || state.startsWith("57P"));
  }

  @Override
  public long sizeBytes(Session session) throws SQLException {
    return session.row(
        "SELECT pg_total_relation_size('taskboard.documents')"
            + " + pg_total_relation_size('taskboard.entries')",
        row -> row.getLong(1));
  }

  @Override
  public void awaitChange(Duration limit) throws InterruptedException {
    listener.await(tables().channel(), limit);
  }

  @Override
  public int version() {
    return version;
  }

  @Override
  public String product() {
    return "PostgreSQL";
  }

  @Override
  public String place() {
    return "the board \"" + name + "\" at " + server;
  }

  @Override
  public void close() {
    ticker.stop();
    listener.close();
    connections.close();
  }

  private PostgresTables tables() {
    return requireNonNull(tables);
  }

  private Standing writersStanding(ResultSet standing) throws SQLException {
    if (standing.getBoolean(4)) {
      throw new SQLException("the database takes no writes; is it a standby?");
    }
    return checked(standing);
  }

  private Standing checked(ResultSet standing) throws SQLException {
    version = Migrations.known(standing.getInt(2));
    if (standing.getInt(3) != tables().board()) {
      throw new Failures.Lasting(
          "it was removed or replaced while in use. Put it back, or restart");
    }
    return new Standing(Instant.ofEpochMilli(standing.getLong(1)), standing.getInt(2));
  }
}
