package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import dev.agentlaunchpad.board.impl.internal.store.FileStamp;
import dev.agentlaunchpad.board.impl.internal.store.StateFiles;
import java.nio.file.Path;

/**
 * The two files of SQLite's write-ahead log, as one connection found them.
 *
 * <p>If they are deleted, open connections go on using them, and SQLite gives the next process new
 * ones: two boards, and in the end one corrupt file. So a process that finds no log opens the
 * database only once nobody else has it open, and one whose log has gone copies that into the
 * database and closes its connections.
 */
record SqliteLog(FileStamp log, FileStamp index) {
  /** What has become of the files. */
  enum Fate {
    IN_PLACE,
    REMOVED,
    REPLACED
  }

  static SqliteLog of(Path database) {
    return new SqliteLog(
        FileStamp.orMissing(StateFiles.sibling(database, "-wal")),
        FileStamp.orMissing(StateFiles.sibling(database, "-shm")));
  }

  boolean exists() {
    return !log.isMissing() && !index.isMissing();
  }

  Fate fate(SqliteLog now) {
    if (isReplaced(log, now.log) || isReplaced(index, now.index)) {
      return Fate.REPLACED;
    }
    return now.exists() ? Fate.IN_PLACE : Fate.REMOVED;
  }

  private static boolean isReplaced(FileStamp before, FileStamp now) {
    return !now.isMissing() && !now.isSameFile(before);
  }
}
