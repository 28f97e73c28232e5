package dev.agentlaunchpad.board.impl.internal.store;

import dev.agentlaunchpad.board.spi.Store;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A store that lasts as long as its process. */
public final class MemoryStore implements Store {
  private final Semaphore changed = new Semaphore(0);
  private Documents documents = new Documents();

  @Override
  public synchronized <T> T read(Function<Reader, T> work) {
    return work.apply(documents);
  }

  @Override
  public <T> T write(Function<Writer, T> work) {
    return write(work, null);
  }

  /** Keeps a change only if the journal, given one, takes it. */
  synchronized <T> T write(Function<Writer, T> work, @Nullable Journal journal) {
    UndoableWriter draft = new UndoableWriter(documents);
    T result;
    try {
      result = work.apply(draft);
      if (journal != null && !draft.isEmpty()) {
        journal.commit(draft);
      }
    } catch (RuntimeException | Error e) {
      draft.undo();
      throw e;
    }
    documents = draft.result();
    if (!draft.isEmpty() && changed.availablePermits() == 0) {
      changed.release();
    }
    return result;
  }

  /** Takes in what the journal holds beyond this store. */
  synchronized void catchUp(Journal journal, FileStamp stamp) throws IOException {
    documents = journal.catchUp(documents, stamp);
  }

  @Override
  public void awaitChange(Duration limit) throws InterruptedException {
    if (changed.tryAcquire(limit.toNanos(), TimeUnit.NANOSECONDS)) {
      changed.drainPermits();
    }
  }

  @Override
  public String format() {
    return "memory";
  }

  @Override
  public void close() {}
}
