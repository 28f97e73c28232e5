package dev.agentlaunchpad.board.impl.internal.store;

import java.io.IOException;

/**
 * One process's place in the state file.
 *
 * @param stamp the file as it was just before it was read, or just after it was written
 * @param end where the next commit goes; negative if the file has to be rewritten first
 * @param isClosed whether just the closing brackets follow, so that no commit was passed over
 * @param unfinishedBytes how much of a commit a crash has left past the end
 */
record JournalPosition(
    FileStamp stamp,
    long end,
    long commits,
    JournalSignature signature,
    boolean isClosed,
    long unfinishedBytes) {
  static final JournalPosition NO_FILE =
      new JournalPosition(FileStamp.MISSING, -1, 0, JournalSignature.NONE, true, 0);

  static JournalPosition at(long end, long commits, JournalReader reader, FileStamp stamp)
      throws IOException {
    if (end < 0) {
      return new JournalPosition(stamp, end, commits, JournalSignature.NONE, true, 0);
    }
    // The file may have grown or shrunk between the stamp and the reading.
    boolean isClosed = reader.isClosed() && stamp.size() == end + JournalFormat.CLOSING.length();
    return new JournalPosition(
        stamp, end, commits, reader.signature(), isClosed, reader.unfinishedBytes());
  }

  /** Whether a file with this stamp holds nothing more to read. */
  boolean isAtEndOf(FileStamp current) {
    return isClosed && stamp.equals(current);
  }

  /** Whether a file with this stamp may be the same journal, with commits added. */
  boolean mayContinueIn(FileStamp current) {
    return end >= 0 && current.isSameFile(stamp) && (!isClosed || current.size() > stamp.size());
  }

  /** A position from which the file has to be read again from its start. */
  JournalPosition lost() {
    return new JournalPosition(FileStamp.MISSING, -1, commits, JournalSignature.NONE, false, 0);
  }
}
