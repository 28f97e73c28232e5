package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.impl.internal.json.IoFailures;
import dev.agentlaunchpad.board.impl.internal.store.FileStamp;
import dev.agentlaunchpad.board.impl.internal.store.StateFiles;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.sqlite.BusyHandler;
import org.sqlite.JDBC;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteOpenMode;

/**
 * The connections to a SQLite file: one for each call under way, kept for the next. Nothing else
 * here opens the file, since closing any descriptor of it would drop SQLite's locks.
 */
final class SqliteFile {
  private static final int MOST_KEPT = 4;
  private static final String SETTINGS =
      "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA journal_size_limit = 16777216";

  private final Path path;
  private final boolean readOnly;
  private final Deque<Session> kept = new ArrayDeque<>();

  /** The sessions that read without locks, each with the file as it was before. */
  private final Map<Session, FileStamp> unlocked = new ConcurrentHashMap<>();

  private volatile @Nullable Object identity;
  private boolean closed;

  SqliteFile(Path path, boolean readOnly) {
    this.path = path;
    this.readOnly = readOnly;
  }

  boolean isAbsent() {
    return Files.notExists(path);
  }

  Session take() throws SQLException {
    synchronized (this) {
      if (!kept.isEmpty()) {
        return kept.pop();
      }
    }
    try {
      return open();
    } catch (IOException e) {
      throw new SQLException(IoFailures.cause(e), e);
    }
  }

  void giveBack(Session session) {
    FileStamp before = unlocked.remove(session);
    synchronized (this) {
      if (before == null && !closed && !session.isClosed() && kept.size() < MOST_KEPT) {
        kept.push(session);
        return;
      }
    }
    session.close();
    if (before != null && !isStill(before)) {
      throw new BoardException(
          ErrorCode.STORAGE_ERROR, "The state file " + path + " changed during a read; try again.");
    }
  }

  /** SQLite would go on committing to a file that no longer has a name. */
  void checkInPlace() throws SQLException {
    try {
      if (Objects.equals(identity, currentIdentity())) {
        return;
      }
    } catch (IOException ignored) {
      // Reported below.
    }
    throw new SQLException("it was removed or replaced while in use. Put it back, or restart");
  }

  synchronized void close() {
    closed = true;
    kept.forEach(Session::close);
    kept.clear();
  }

  @Override
  public String toString() {
    return path.toString();
  }

  private Session open() throws IOException, SQLException {
    if (identity == null) {
      // Interned, so that no other board of this JVM locks the file before it is closed again.
      synchronized (("taskboard create " + path).intern()) {
        if (!readOnly) {
          StateFiles.createBeside(path, path);
        }
      }
      identity = currentIdentity();
    }
    checkInPlace();
    boolean writable = Files.isWritable(path) && Files.isWritable(path.resolveSibling(""));
    boolean hasLog = Files.exists(path.resolveSibling(path.getFileName() + "-wal"));
    if (!readOnly && !writable) {
      throw new AccessDeniedException(path.toString());
    }
    if (writable || hasLog) {
      // Only a connection that may write removes the log that it had to make.
      return connect("", readOnly && hasLog ? SQLiteOpenMode.READONLY : SQLiteOpenMode.READWRITE);
    }
    // Locks live in files that this process cannot make. With no log there is no writer, for now.
    FileStamp before = FileStamp.of(path);
    Session session = connect("?immutable=1", SQLiteOpenMode.READONLY);
    unlocked.put(session, before);
    return session;
  }

  private Session connect(String query, SQLiteOpenMode mode) throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("open_mode", Integer.toString(mode.flag | SQLiteOpenMode.OPEN_URI.flag));
    properties.setProperty("jdbc.get_generated_keys", "false");
    Session session =
        new Session(JDBC.createConnection(JDBC.PREFIX + path.toUri() + query, properties));
    try {
      BusyHandler.setHandler(session.connection(), new Waiting());
      session.script(readOnly ? "PRAGMA query_only = ON" : SETTINGS);
      session.row("PRAGMA schema_version", row -> row.getInt(1));
      return session;
    } catch (SQLException e) {
      session.close();
      throw e.getErrorCode() == SQLiteErrorCode.SQLITE_NOTADB.code
          ? new SQLException("it is not a SQLite database. It is left as it is", e)
          : e;
    }
  }

  private @Nullable Object currentIdentity() throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
    return requireNonNullElse(attributes.fileKey(), path);
  }

  private boolean isStill(FileStamp before) {
    try {
      return before.equals(FileStamp.of(path));
    } catch (IOException e) {
      return false;
    }
  }

  /** SQLite's own pauses grow to 100 ms, in which a busy process takes the lock again and again. */
  private static final class Waiting extends BusyHandler {
    private long deadline;

    @Override
    protected int callback(int earlierCalls) {
      if (earlierCalls == 0) {
        deadline = System.nanoTime() + Failures.PATIENCE.toNanos();
      }
      LockSupport.parkNanos(50_000L << Math.min(earlierCalls, 5));
      return System.nanoTime() - deadline < 0 ? 1 : 0;
    }
  }
}
