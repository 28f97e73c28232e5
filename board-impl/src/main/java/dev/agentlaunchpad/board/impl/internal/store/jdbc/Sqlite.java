package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import dev.agentlaunchpad.board.impl.internal.store.LockWait;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/** One board in one file, with a write-ahead log that is synced at each commit. */
final class Sqlite implements Dialect {
  /** "TASK", in the file's header. */
  private static final int APPLICATION_ID = 0x5441534B;

  private static final Selects SELECTS = new Selects("", "");
  private static final long POLL_MILLIS = 25;

  private final SqliteFile file;
  private volatile int version = Migrations.LATEST;

  Sqlite(SqliteFile file) {
    this.file = file;
  }

  @Override
  public boolean isAbsent() {
    return file.isAbsent();
  }

  @Override
  public Session take() throws SQLException {
    return file.take();
  }

  @Override
  public void giveBack(Session session) {
    file.giveBack(session);
  }

  @Override
  public boolean findBoard(Session session) throws SQLException {
    return version(session) > 0;
  }

  @Override
  public void createBoard(Session session) throws SQLException {
    version(session);
    // A commit writes each page that it touches whole, and it touches about ten. This counts only
    // for a new file.
    session.script("PRAGMA page_size = 1024");
    useWriteAheadLog(session);
    lock(session);
    migrate(session, version(session));
    session.script("PRAGMA application_id = " + APPLICATION_ID);
    session.run("COMMIT");
  }

  @Override
  public Optional<Instant> beginRead(Session session) throws SQLException {
    session.run("BEGIN");
    checkSchema(session);
    return Optional.empty();
  }

  @Override
  public Optional<Instant> beginWrite(Session session) throws SQLException {
    lock(session);
    migrate(session, checkSchema(session));
    return Optional.empty();
  }

  @Override
  public OptionalLong commitsOfOthers(Session session) throws SQLException {
    return OptionalLong.of(session.row("PRAGMA data_version", row -> row.getLong(1)));
  }

  @Override
  public Selects selects() {
    return SELECTS;
  }

  @Override
  public void apply(Session session, Collection<Row> rows, boolean commit) throws SQLException {
    // In order of key, a large batch visits each page of the index once.
    Map<String, String> added = new TreeMap<>();
    for (Row row : rows) {
      store(session, row, added);
    }
    for (Map.Entry<String, String> entry : added.entrySet()) {
      session.run("INSERT OR REPLACE INTO entries VALUES (?, ?)", entry.getKey(), entry.getValue());
    }
    if (commit) {
      session.run("COMMIT");
    }
  }

  @Override
  public void clear(Session session) throws SQLException {
    session.script("DELETE FROM entries; DELETE FROM documents");
  }

  @Override
  public boolean isStale(SQLException failure) {
    return false;
  }

  @Override
  public boolean leavesDoubt(SQLException failure) {
    return failure instanceof SQLiteException e
        && e.getResultCode() == SQLiteErrorCode.SQLITE_IOERR_FSYNC;
  }

  @Override
  public long sizeBytes(Session session) throws SQLException {
    return session.row(
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
        row -> row.getLong(1));
  }

  /** A look at the board costs microseconds, so it is the poll. */
  @Override
  public void awaitChange(Duration limit) throws InterruptedException {
    Thread.sleep(Math.min(limit.toMillis(), POLL_MILLIS));
  }

  @Override
  public int version() {
    return version;
  }

  @Override
  public String product() {
    return "SQLite";
  }

  @Override
  public String place() {
    return "the state file " + file;
  }

  @Override
  public void close() {
    file.close();
  }

  /** Leaves the row's new index entries in {@code added}, for the caller to insert. */
  private static void store(Session session, Row row, Map<String, String> added)
      throws SQLException {
    String key = row.key();
    List<String> replaced = row.replacedIndexKeys();
    Set<String> stale = new HashSet<>(replaced != null ? replaced : indexKeys(session, key));
    for (String indexKey : new LinkedHashSet<>(row.indexKeys())) {
      if (!stale.remove(indexKey)) {
        added.put(indexKey, key);
      }
    }
    for (String indexKey : stale) {
      session.run("DELETE FROM entries WHERE key = ? AND document = ?", indexKey, key);
    }
    String json = row.json();
    if (json == null) {
      session.run("DELETE FROM documents WHERE key = ?", key);
    } else {
      session.run(
          "INSERT INTO documents VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET (index_keys, json) = (excluded.index_keys, excluded.json)",
          key,
          row.indexLines(),
          json);
    }
  }

  private static List<String> indexKeys(Session session, String key) throws SQLException {
    List<String> found =
        session.rows("SELECT index_keys FROM documents WHERE key = ?", r -> r.getString(1), key);
    return found.isEmpty() ? found : found.get(0).lines().toList();
  }

  /** Zero for a database with nothing in it. */
  private static int version(Session session) throws SQLException {
    return session.row(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)"
            + " FROM pragma_application_id, pragma_user_version",
        row -> {
          boolean empty = row.getInt(1) == 0 && row.getInt(2) == 0 && row.getInt(3) == 0;
          if (!empty && (row.getInt(1) != APPLICATION_ID || row.getInt(2) < 1)) {
            throw new Failures.Lasting(
                "it is a database, but not Taskboard's. It is left as it is");
          }
          return Migrations.known(row.getInt(2));
        });
  }

  /** The first read of a transaction, which also fixes its view. Returns the version. */
  private int checkSchema(Session session) throws SQLException {
    file.checkInPlace();
    int found = Migrations.known(session.row("PRAGMA user_version", row -> row.getInt(1)));
    version = found;
    return found;
  }

  private static void migrate(Session session, int from) throws SQLException {
    Migrations.run(session, "sqlite", from, next -> "PRAGMA user_version = " + next);
  }

  private static void lock(Session session) throws SQLException {
    try {
      session.run("BEGIN IMMEDIATE");
    } catch (SQLException e) {
      throw isBusy(e) ? Failures.stillLocked(e) : e;
    }
  }

  /** SQLite refuses this at once, without waiting, if another process is doing the same. */
  private static void useWriteAheadLog(Session session) throws SQLException {
    LockWait wait = new LockWait();
    while (true) {
      try {
        session.script("PRAGMA journal_mode = WAL");
        return;
      } catch (SQLException e) {
        if (!isBusy(e) || wait.isOver()) {
          throw e;
        }
        LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(5_000_000));
      }
    }
  }

  static boolean isBusy(SQLException e) {
    return (e.getErrorCode() & 0xff) == SQLiteErrorCode.SQLITE_BUSY.code;
  }
}
