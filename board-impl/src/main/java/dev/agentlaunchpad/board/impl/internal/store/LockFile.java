package dev.agentlaunchpad.board.impl.internal.store;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/**
 * The lock that orders processes, on a sibling of the state file so that it outlasts a rename.
 *
 * <p>A POSIX lock belongs to the process, and closing any descriptor of the file drops it. So one
 * thread of a JVM at a time has the file open. It is opened for each use, which also mends a lock
 * file that someone deleted. It is polled, because a blocking lock has no time limit and an
 * interrupt would close its channel.
 */
final class LockFile {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final long FIRST_PAUSE_NANOS = 50_000;
  private static final long LONGEST_PAUSE_NANOS = 2_000_000;

  private final Path stateFile;
  private final Path path;

  /** Interned, so that it is the same object for every board and class loader of this JVM. */
  private final Object inProcess;

  LockFile(Path stateFile) {
    this.stateFile = stateFile;
    path = StateFiles.sibling(stateFile, ".lock");
    inProcess = ("taskboard lock " + path).intern();
  }

  <T> T exclusive(Supplier<T> work) {
    synchronized (inProcess) {
      try {
        if (!path.toFile().exists()) {
          StateFiles.createBeside(path, stateFile);
        }
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
          acquire(file.getChannel(), false);
          return work.get();
        }
      } catch (IOException e) {
        throw StateFiles.failure("lock", stateFile, e);
      }
    }
  }

  /** Writes nothing. Where there is no lock file to read, as beside a copy, there is no writer. */
  void shared(Runnable work) {
    synchronized (inProcess) {
      if (!path.toFile().canRead()) {
        work.run();
        return;
      }
      try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
        acquire(file.getChannel(), true);
        work.run();
      } catch (IOException e) {
        throw StateFiles.failure("lock", stateFile, e);
      }
    }
  }

  /** Closing the file releases the lock. */
  private void acquire(FileChannel channel, boolean shared) throws IOException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    long pause = FIRST_PAUSE_NANOS;
    while (channel.tryLock(0, Long.MAX_VALUE, shared) == null) {
      if (System.nanoTime() - deadline > 0) {
        throw new IOException(
            "another process has held "
                + path
                + " for "
                + PATIENCE.toSeconds()
                + " s; resume or end it if it is stopped");
      }
      LockSupport.parkNanos(pause);
      pause = Math.min(pause * 2, LONGEST_PAUSE_NANOS);
    }
  }
}
