package dev.agentlaunchpad.board.impl.internal.store;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One store's descriptors of the state file, and the locks that it takes through them. One thread
 * at a time uses it.
 *
 * <p>A POSIX lock is lost in two ways, so a writer takes two locks. The one on the sibling {@code
 * .lock} stops guarding if someone deletes that file. The one on the state file itself is dropped
 * if the host program opens and closes that, say to copy it. All locks on the state file are on
 * single bytes far past its end, where they hinder no reading on Windows.
 */
final class OpenFile {
  private static final long WRITER = 1L << 62;

  /** A commit is durable once the byte at this position plus its end is no longer locked. */
  private static final long UNSYNCED = WRITER + 1;

  private final Path path;

  /** Interned, so that it is the same object for every board and class loader of this JVM. */
  private final Object inProcess;

  private @Nullable RandomAccessFile file;
  private FileStamp opened = FileStamp.MISSING;
  private boolean writable;
  private @Nullable RandomAccessFile lockFile;
  private @Nullable AsynchronousFileChannel syncing;

  /** What is done as the only writer, given the file as it then is. */
  interface Locked {
    boolean run(FileStamp stamp) throws IOException;
  }

  OpenFile(Path path) {
    this.path = path;
    this.inProcess = ("taskboard lock " + path).intern();
  }

  /** The file that {@link #follow} or {@link #tryLocked} last found. */
  RandomAccessFile file() {
    return requireNonNull(file);
  }

  /** Opens whichever file has the name now, unless it is open already, and gives its stamp. */
  FileStamp follow() throws IOException {
    return follow(/* forWriting= */ false);
  }

  /** Makes an empty file if there is none, so that there is one to lock. */
  void create() throws IOException {
    synchronized (inProcess) {
      StateFiles.createBeside(path, path);
    }
  }

  /** Runs the work if no other writer is active, and gives its result; otherwise false. */
  boolean tryLocked(Locked work) throws IOException {
    synchronized (inProcess) {
      if (!writable && follow(/* forWriting= */ true).isMissing()) {
        return false;
      }
      FileLock outer = lockFile().getChannel().tryLock();
      FileLock inner = null;
      try {
        inner = outer == null ? null : file().getChannel().tryLock(WRITER, 1, false);
        if (inner == null) {
          return false;
        }
        FileStamp stamp = FileStamp.of(path);
        if (!stamp.isSameFile(opened)) {
          closeState();
          return false;
        }
        return work.run(stamp);
      } finally {
        release(inner);
        release(outer);
      }
    }
  }

  /** Tells readers that the commit which is to end here may still be taken back. */
  FileLock markUnsynced(long end) throws IOException {
    FileLock mark = file().getChannel().tryLock(UNSYNCED + end, 1, false);
    if (mark == null) {
      throw new IOException("a reader is looking at a change that failed; try again");
    }
    return mark;
  }

  /**
   * A reader of the commits that are durable. It waits for no writer, and one that is stopped in
   * here holds up none: the byte that it locks is that of a commit which is finished.
   */
  JournalReader reader() throws IOException {
    synchronized (inProcess) {
      while (true) {
        try {
          JournalReader reader = new JournalReader(file());
          try (FileLock synced = file().getChannel().tryLock(UNSYNCED + reader.end(), 1, true)) {
            if (synced == null) {
              return reader.withoutLastCommit();
            }
            if (new JournalReader(file()).end() == reader.end()) {
              return reader;
            }
          }
        } catch (EOFException ignored) {
          // A writer has just cut an unfinished commit off, so look again.
        }
      }
    }
  }

  /** Syncs what was written. Only for the holder of the lock, under which the name stays put. */
  void sync() throws IOException {
    if (syncing == null) {
      syncing = StateFiles.openToSync(path);
    }
    syncing.force(false);
  }

  /** Lets go of the file on Windows, where nobody can replace one that is open. */
  void rest() {
    if (!StateFiles.isPosix(path)) {
      closeState();
    }
  }

  /** Waits for any writer of this JVM, whose lock a closing would drop. */
  void closeState() {
    synchronized (inProcess) {
      close(syncing);
      close(file);
      syncing = null;
      file = null;
      writable = false;
      opened = FileStamp.MISSING;
    }
  }

  void close() {
    synchronized (inProcess) {
      closeState();
      close(lockFile);
      lockFile = null;
    }
  }

  private FileStamp follow(boolean forWriting) throws IOException {
    FileStamp stamp = FileStamp.of(path);
    if (stamp.isSameFile(opened) && !forWriting) {
      return stamp;
    }
    // Java cannot ask a descriptor which file it is of, so the name is looked at before and after.
    FileStamp before;
    do {
      closeState();
      if (stamp.isMissing()) {
        return stamp;
      }
      before = stamp;
      file = open(path, forWriting ? "rw" : "r");
      stamp = FileStamp.of(path);
    } while (!stamp.equals(before));
    opened = stamp;
    writable = forWriting;
    return stamp;
  }

  private RandomAccessFile lockFile() throws IOException {
    if (lockFile == null) {
      Path sibling = StateFiles.sibling(path, ".lock");
      StateFiles.createBeside(sibling, path);
      lockFile = open(sibling, "rw");
    }
    return lockFile;
  }

  private static RandomAccessFile open(Path path, String mode) throws IOException {
    return StateFiles.retryingOnWindows(path, () -> new RandomAccessFile(path.toFile(), mode));
  }

  private static void release(@Nullable FileLock lock) throws IOException {
    if (lock != null && lock.isValid()) {
      lock.release();
    }
  }

  private static void close(@Nullable Closeable descriptor) {
    try {
      if (descriptor != null) {
        descriptor.close();
      }
    } catch (IOException ignored) {
      // All that was acknowledged is synced, so there is nothing to lose or to report.
    }
  }
}
