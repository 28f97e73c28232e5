package dev.agentlaunchpad.board.impl.internal.ledger;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.spi.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.inject.Inject;
import javax.inject.Singleton;
import org.jspecify.annotations.Nullable;

/**
 * Lets writes that arrive together share one transaction, and so one sync.
 *
 * <p>Callers queue their work, and whichever finds no leader runs all that is queued. Nobody learns
 * a result before the commit. Nearly every refusal comes before its call's first change, and leaves
 * the group unharmed; after any other trouble the group is undone and each call runs by itself.
 */
@Singleton
final class GroupCommit {
  private static final int LARGEST_GROUP = 256;

  private final BoardStore store;
  private final Queue<Job<?>> queue = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean led = new AtomicBoolean();

  @SuppressWarnings("ThreadLocalUsage") // One for each board, and unset between transactions.
  private final ThreadLocal<@Nullable CountingWriter> current = new ThreadLocal<>();

  @SuppressWarnings("ThreadLocalUsage") // One for each board, and set only within together.
  private final ThreadLocal<@Nullable Long> togetherSince = new ThreadLocal<>();

  @Inject
  GroupCommit(BoardStore store) {
    this.store = store;
  }

  <T> T read(Function<Store.Reader, T> work) {
    CountingWriter writer = current.get();
    return writer != null ? work.apply(writer) : store.read(work);
  }

  /** When the present call was made. Calls made together were all made at once. */
  long callTime() {
    Long since = togetherSince.get();
    return since != null ? since : System.nanoTime();
  }

  <T> T write(long madeAt, Function<Store.Writer, T> work) {
    CountingWriter writer = current.get();
    if (writer != null) {
      return work.apply(writer);
    }
    Job<T> job = new Job<>(madeAt, work);
    queue.add(job);
    boolean interrupted = false;
    while (!job.done) {
      if (led.compareAndSet(false, true)) {
        lead();
      } else {
        LockSupport.park(this);
        interrupted |= Thread.interrupted();
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return job.outcome.get();
  }

  /**
   * Runs calls of the board in one transaction, after {@code prepare}; without that, one by one.
   */
  <T> List<CompletableFuture<T>> together(
      List<? extends Supplier<T>> calls, @Nullable Runnable prepare) {
    leaveGroup();
    togetherSince.set(callTime());
    try {
      return runTogether(calls, prepare);
    } finally {
      togetherSince.remove();
    }
  }

  private <T> List<CompletableFuture<T>> runTogether(
      List<? extends Supplier<T>> calls, @Nullable Runnable prepare) {
    List<Job<T>> jobs = new ArrayList<>();
    for (Supplier<T> call : calls) {
      jobs.add(new Job<>(callTime(), writer -> call.get()));
    }
    boolean shared = prepare != null && jobs.size() > 1 && succeeds(prepare) && commit(jobs, false);
    List<CompletableFuture<T>> results = new ArrayList<>();
    for (int i = 0; i < calls.size(); i++) {
      try {
        results.add(
            CompletableFuture.completedFuture(
                shared ? jobs.get(i).outcome.get() : calls.get(i).get()));
      } catch (RuntimeException e) {
        results.add(CompletableFuture.failedFuture(e));
      }
    }
    return results;
  }

  boolean inGroup() {
    return current.get() != null;
  }

  /** Has the present call run again by itself, if it is part of a group. */
  void leaveGroup() {
    if (inGroup()) {
      throw new Regroup();
    }
  }

  private void lead() {
    List<Job<?>> jobs = new ArrayList<>();
    try {
      for (Job<?> job; jobs.size() < LARGEST_GROUP && (job = queue.poll()) != null; ) {
        jobs.add(job);
      }
      List<Job<?>> due = new ArrayList<>();
      for (Job<?> job : jobs) {
        BoardException stall = store.stallSince(job.madeAt);
        if (stall == null) {
          due.add(job);
        } else {
          job.fail(stall);
        }
      }
      if (!due.isEmpty() && !commit(due, true)) {
        due.forEach(job -> commit(List.of(job), true));
      }
    } finally {
      led.set(false);
      Job<?> next = queue.peek();
      if (next != null) {
        LockSupport.unpark(next.caller);
      }
      for (Job<?> job : jobs) {
        job.done = true;
        if (job.caller != Thread.currentThread()) {
          LockSupport.unpark(job.caller);
        }
      }
    }
  }

  /**
   * Gives each job its outcome, or returns false with nothing written if they have to run apart.
   *
   * @param allWrite false if some jobs may only read, and so could succeed where the store takes no
   *     writes
   */
  private boolean commit(List<? extends Job<?>> jobs, boolean allWrite) {
    AtomicBoolean began = new AtomicBoolean();
    try {
      return store.write(
          jobs.get(0).madeAt,
          writer -> {
            began.set(true);
            return runAll(jobs, new CountingWriter(writer));
          });
    } catch (RuntimeException | Error e) {
      if (jobs.size() > 1 && (e instanceof Regroup || (!allWrite && !began.get()))) {
        return false;
      }
      jobs.forEach(job -> job.fail(e));
      return true;
    }
  }

  private boolean runAll(List<? extends Job<?>> jobs, CountingWriter writer) {
    current.set(writer);
    try {
      for (Job<?> job : jobs) {
        long changesBefore = writer.changes();
        try {
          job.run(writer);
        } catch (RuntimeException e) {
          if (jobs.size() == 1 || e instanceof Regroup || isStorageFailure(e)) {
            throw e;
          }
          if (writer.changes() != changesBefore) {
            throw new Regroup();
          }
          job.fail(e);
        }
      }
      return true;
    } finally {
      current.remove();
    }
  }

  private static boolean isStorageFailure(RuntimeException e) {
    return e instanceof BoardException refusal && refusal.code() == ErrorCode.STORAGE_ERROR;
  }

  /** A failure here is met again, and reported, by each call. */
  private static boolean succeeds(Runnable action) {
    try {
      action.run();
      return true;
    } catch (BoardException e) {
      return false;
    }
  }

  private static final class Job<T> {
    final Thread caller = Thread.currentThread();
    final long madeAt;
    final Function<Store.Writer, T> work;
    final Result<T> outcome = new Result<>();
    volatile boolean done;

    Job(long madeAt, Function<Store.Writer, T> work) {
      this.madeAt = madeAt;
      this.work = work;
    }

    void run(Store.Writer writer) {
      outcome.value = work.apply(writer);
      outcome.failure = null;
    }

    void fail(Throwable failure) {
      outcome.failure = failure;
    }
  }

  private static final class Result<T> {
    @Nullable T value;
    @Nullable Throwable failure;

    @SuppressWarnings("NullAway") // Null only if the work returned null.
    T get() {
      if (failure instanceof Error error) {
        throw error;
      }
      if (failure != null) {
        throw (RuntimeException) failure;
      }
      return value;
    }
  }

  /** Undoes the group. It reaches a caller only if a function given to the board called it back. */
  private static final class Regroup extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    Regroup() {
      super("This call cannot be made from inside another call of the board.");
    }
  }
}
