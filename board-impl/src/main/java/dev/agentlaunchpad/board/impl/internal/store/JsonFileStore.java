package dev.agentlaunchpad.board.impl.internal.store;

import dev.agentlaunchpad.board.spi.Store;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The whole board in one JSON file that many processes on one machine share.
 *
 * <p><b>Locking.</b> Each process keeps the board in memory. A write takes the {@link LockFile},
 * reads the commits that others have added, runs, and appends its own with one sync. A read looks
 * at the file's size and time; only if they moved does it take the lock, shared, to catch up. So no
 * process sees a commit that its writer may still take back.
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

  private final MemoryStore memory = new MemoryStore();
  private final Journal journal;
  private final LockFile lock;

  /** Reads nothing yet. A file that does not exist is a new board, created by the first write. */
  public JsonFileStore(Path file, Consumer<String> warnings) {
    Path real = StateFiles.realPath(file);
    journal = new Journal(real, warnings);
    lock = new LockFile(real);
  }

  @Override
  public synchronized <T> T read(Function<Reader, T> work) {
    if (journal.hasMoved()) {
      lock.shared(() -> memory.catchUp(journal));
    }
    return memory.read(work);
  }

  @Override
  public synchronized <T> T write(Function<Writer, T> work) {
    return lock.exclusive(
        () -> {
          memory.catchUp(journal);
          journal.createIfMissing();
          return memory.write(work, journal);
        });
  }

  @Override
  public void awaitChange(Duration limit) throws InterruptedException {
    long deadline = System.nanoTime() + limit.toNanos();
    do {
      Thread.sleep(Math.min(POLL.toMillis(), limit.toMillis()));
    } while (deadline - System.nanoTime() > 0 && !changedSinceAsked());
  }

  private synchronized boolean changedSinceAsked() {
    return journal.changedSinceAsked();
  }

  @Override
  public String format() {
    return "JSON file, version " + JournalFormat.VERSION;
  }

  @Override
  public synchronized OptionalLong sizeBytes() {
    return OptionalLong.of(journal.size());
  }

  @Override
  public synchronized List<String> flaws() {
    return journal.flaws();
  }

  @Override
  public void close() {}
}
