package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.impl.internal.json.IoFailures;
import dev.agentlaunchpad.board.impl.internal.store.FileStamp;
import dev.agentlaunchpad.board.impl.internal.store.StateFiles;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The connections to a SQLite file: one for each call under way, kept for the next. Nothing else
 * here opens the file, since closing any descriptor of it would drop SQLite's locks.
 */
final class SqliteFile {
  private static final int MOST_KEPT = 4;

  private final Path path;
  private final boolean readOnly;
  private final Deque<Session> kept = new ArrayDeque<>();

  /** The sessions that read without locks, each with the file as it was before. */
  private final Map<Session, FileStamp> unlocked = new ConcurrentHashMap<>();

  private final SqliteConnector connector;

  /** The log that each session has open. */
  private final Map<Session, SqliteLog> logs = new ConcurrentHashMap<>();

  /** Sessions whose log another program has replaced. Closing one would copy the old log in. */
  private final List<Session> stranded = new CopyOnWriteArrayList<>();

  private @Nullable Ticker timer;
  private volatile FileStamp opened = FileStamp.MISSING;
  private boolean closed;

  SqliteFile(Path path, boolean readOnly) {
    this.path = path;
    this.readOnly = readOnly;
    this.connector = new SqliteConnector(path, readOnly);
  }

  boolean isAbsent() {
    return Files.notExists(path);
  }

  Session take() throws SQLException {
    synchronized (this) {
      retireThoseWithoutLog();
      if (!stranded.isEmpty()) {
        throw new Failures.Lasting(
            "its -wal or -shm file was replaced while in use, and recent changes may be lost with it. Restart");
      }
      if (!kept.isEmpty()) {
        return kept.pop();
      }
    }
    try {
      Session session = open();
      noteLog(session);
      return session;
    } catch (IOException e) {
      throw new SQLException(IoFailures.cause(e), e);
    }
  }

  void giveBack(Session session) {
    FileStamp before = unlocked.remove(session);

    noteLog(session);
    synchronized (this) {
      if (before == null && !closed && !session.isClosed() && kept.size() < MOST_KEPT) {
        keep(session);
        return;
      }
    }
    retire(session);
    if (before != null && !before.equals(FileStamp.orMissing(path))) {
      throw new BoardException(
          ErrorCode.STORAGE_ERROR, "The state file " + path + " changed during a read; try again.");
    }
  }

  /** SQLite would go on committing to a file that no longer has a name. */
  void checkInPlace() throws SQLException {
    if (!isInPlace()) {
      throw new Failures.Lasting(
          "it was removed or replaced while in use. Put it back, or restart");
    }
  }

  private boolean isInPlace() {
    return FileStamp.orMissing(path).isSameFile(opened);
  }

  synchronized void close() {
    closed = true;
    kept.forEach(this::retire);
    kept.clear();
    if (timer != null) {
      timer.stop();
    }
  }

  @Override
  public String toString() {
    return path.toString();
  }

  /** An idle process has to let go of a deleted log too, since others wait for that. */
  private void keep(Session session) {
    kept.push(session);
    if (timer == null) {
      timer = new Ticker();
      timer.eachSecond(this::retireThoseWithoutLog);
    }
  }

  /** A new database has no log until its first write. */
  private void noteLog(Session session) {
    if (!logs.containsKey(session)) {
      SqliteLog log = SqliteLog.of(path);
      if (log.exists()) {
        logs.put(session, log);
      }
    }
  }

  private synchronized void retireThoseWithoutLog() {
    SqliteLog now = SqliteLog.of(path);
    for (Session session : List.copyOf(kept)) {
      if (fateOfLog(session, now) != SqliteLog.Fate.IN_PLACE) {
        kept.remove(session);
        retire(session);
      }
    }
  }

  private void retire(Session session) {
    SqliteLog.Fate fate = fateOfLog(session, SqliteLog.of(path));
    logs.remove(session);
    if (fate == SqliteLog.Fate.REPLACED && isInPlace()) {
      stranded.add(session);
      return;
    }
    try {
      if (fate == SqliteLog.Fate.REMOVED && isInPlace() && !session.isClosed()) {
        session.script("PRAGMA wal_checkpoint(FULL)");
      }
    } catch (SQLException ignored) {
      // The last connection that may write does the same as it closes.
    }
    session.close();
  }

  private SqliteLog.Fate fateOfLog(Session session, SqliteLog now) {
    SqliteLog log = logs.get(session);
    return log == null ? SqliteLog.Fate.IN_PLACE : log.fate(now);
  }

  private Session open() throws IOException, SQLException {
    if (opened.isMissing()) {
      // Interned, so that no other board of this JVM locks the file before it is closed again.
      synchronized (("taskboard create " + path).intern()) {
        if (!readOnly) {
          StateFiles.createBeside(path, path);
        }
      }
      opened = FileStamp.of(path);
    }
    checkInPlace();
    boolean writable = Files.isWritable(path) && Files.isWritable(path.resolveSibling(""));
    boolean hasLog = Files.exists(StateFiles.sibling(path, "-wal"));
    if (!readOnly && !writable) {
      throw new AccessDeniedException(path.toString());
    }
    if (writable || hasLog) {
      return connector.shared(writable);
    }
    // Locks live in files that this process cannot make. With no log there is no writer, for now.
    FileStamp before = FileStamp.of(path);
    Session session = connector.withoutLocks();
    unlocked.put(session, before);
    return session;
  }
}
