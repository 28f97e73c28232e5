package dev.agentlaunchpad.board.impl.internal.store;

import dev.agentlaunchpad.board.spi.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The whole board in one JSON file that many processes on one machine share.
 *
 * <p><b>Locking.</b> Each process keeps the board in memory. A write takes the writer's lock, reads
 * the few commits that others have just added, runs, and appends its own with one sync; if it is
 * far behind, it catches up without the lock first. A read looks at the file's size and time, and
 * if they moved reads on to the last commit that is durable. So a reader neither waits for another
 * process nor holds one up, and sees no commit that its writer may still take back. {@link
 * OpenFile} has the locks.
 *
 * <p><b>Crashes.</b> A commit is one line, written over the closing brackets and followed by new
 * ones. A crash leaves at worst part of that line, which was never acknowledged: readers skip it
 * and the next writer sets it aside. Rewrites go through a temporary file and a rename. If a write
 * fails, memory is rolled back, so it never runs ahead of the disk.
 */
public final class JsonFileStore implements Store {
  /**
   * Other processes' commits are noticed by polling, as not every platform reports them promptly.
   */
  private static final Duration POLL = Duration.ofMillis(25);

  /** After this many, a writer reads under the lock rather than chase others for ever. */
  private static final int MOST_CHASES = 3;

  private final MemoryStore memory = new MemoryStore();
  private final Path path;
  private final OpenFile state;
  private final Journal journal;

  /**
   * Fair, so that this process's reads cannot crowd out its writes. Nobody waits for the file's
   * lock with it.
   */
  private final Lock inUse = new ReentrantLock(/* fair= */ true);

  private FileStamp lastPolled = FileStamp.MISSING;

  /** Reads nothing yet. A file that does not exist is a new board, created by the first write. */
  public JsonFileStore(Path file, Consumer<String> warnings) {
    path = StateFiles.realPath(file);
    state = new OpenFile(path);
    journal = new Journal(path, state, warnings);
  }

  @Override
  public <T> T read(Function<Reader, T> work) {
    inUse.lock();
    try {
      memory.catchUp(journal, state.follow());
      return memory.read(work);
    } catch (IOException e) {
      throw StateFiles.failure("read", path, e);
    } finally {
      rest();
    }
  }

  @Override
  public <T> T write(Function<Writer, T> work) {
    Write<T> write = new Write<>(work);
    try {
      for (LockWait wait = new LockWait(); !write.attempt(); ) {
        if (!wait.pause()) {
          throw new IOException(LockWait.GAVE_UP);
        }
      }
    } catch (IOException e) {
      throw StateFiles.failure("write", path, e);
    }
    return write.result.get(0);
  }

  @Override
  public void awaitChange(Duration limit) throws InterruptedException {
    long deadline = System.nanoTime() + limit.toNanos();
    do {
      Thread.sleep(Math.min(POLL.toMillis(), limit.toMillis()));
    } while (deadline - System.nanoTime() > 0 && !mayHaveChanged());
  }

  /** A commit becomes durable, and so visible, a moment after it has changed the file. */
  private boolean mayHaveChanged() {
    inUse.lock();
    try {
      FileStamp before = lastPolled;
      lastPolled = FileStamp.orMissing(path);
      return !lastPolled.equals(before) || !journal.isAtEndOf(lastPolled);
    } finally {
      inUse.unlock();
    }
  }

  @Override
  public String format() {
    return read(reader -> "JSON file, version " + journal.version());
  }

  @Override
  public OptionalLong sizeBytes() {
    return read(reader -> OptionalLong.of(journal.size()));
  }

  @Override
  public List<String> flaws() {
    return read(reader -> journal.flaws());
  }

  @Override
  public void close() {
    inUse.lock();
    try {
      state.close();
    } finally {
      inUse.unlock();
    }
  }

  private void rest() {
    state.rest();
    inUse.unlock();
  }

  /** One write, which is attempted until it gets the lock. */
  private final class Write<T> implements OpenFile.Locked {
    private final Function<Writer, T> work;
    private final List<T> result = new ArrayList<>(1);
    private int chases;

    Write(Function<Writer, T> work) {
      this.work = work;
    }

    boolean attempt() throws IOException {
      inUse.lock();
      try {
        if (journal.hasNoFile()) {
          state.create();
        }
        if (state.tryLocked(this)) {
          return true;
        }
        memory.catchUp(journal, state.follow());
        return false;
      } finally {
        rest();
      }
    }

    @Override
    public boolean run(FileStamp stamp) throws IOException {
      if (journal.isFarBehind(stamp) && chases++ < MOST_CHASES) {
        return false;
      }
      memory.catchUp(journal, stamp);
      if (stamp.size() == 0) {
        // That replaces the file, so its lock has to be taken anew.
        journal.begin();
        return false;
      }
      result.add(memory.write(work, journal));
      return true;
    }
  }
}
