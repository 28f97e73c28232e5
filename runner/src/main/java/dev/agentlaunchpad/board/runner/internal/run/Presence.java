package dev.agentlaunchpad.board.runner.internal.run;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.runner.internal.Folders;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.StateTracker;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.process.LockFile;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import javax.inject.Inject;
import javax.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** Publishes this run's state on the board for as long as it lives, and reads its orders there. */
@Singleton
public final class Presence {
  /** An agent's action has to reach a page within two seconds. */
  private static final long PUBLISH_EVERY_MILLIS = 700;

  private static final String LOCK_PREFIX = "live-";

  private final Board board;
  private final RunTable table;
  private final Target target;
  private final StateTracker tracker;
  private final int firstJobs;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private volatile RunTable.Orders orders;
  private volatile RunTable.@Nullable Entry entry;
  private @Nullable LockFile lock;
  private String slots = "";
  private long publishedAtNanos;

  @Inject
  Presence(Board board, RunTable table, Target target, RunSettings settings, StateTracker tracker) {
    this.board = board;
    this.table = table;
    this.target = target;
    this.tracker = tracker;
    this.firstJobs = settings.jobs();
    this.orders = new RunTable.Orders(false, firstJobs);
  }

  /** The run's name is that of this workspace, where the queue works. */
  @SuppressWarnings("FutureReturnValueIgnored") // It ends with the timer.
  void enter(Workspace landing, Map<String, ?> rules) throws IOException {
    table.removeDead();
    Path folder = landing.slot().folder();
    slots = String.valueOf(folder.getParent());
    for (Path file : Folders.list(folder)) {
      if (String.valueOf(file.getFileName()).startsWith(LOCK_PREFIX)) {
        Files.delete(file);
      }
    }
    String lockName = LOCK_PREFIX + Long.toHexString(ThreadLocalRandom.current().nextLong());
    lock = LockFile.tryLock(folder, lockName);
    long start = board.queries().lastSequence();
    table.noteStart(start);
    tracker.start(OtherClones.cloneOf(landing.agentId()), start);
    tracker.steer(firstJobs, /* isPaused= */ false);
    publish(landing.agentId(), folder.resolve(lockName).toString(), rules);
    timer.scheduleWithFixedDelay(
        this::renew, PUBLISH_EVERY_MILLIS, PUBLISH_EVERY_MILLIS, TimeUnit.MILLISECONDS);
  }

  /** Reads the orders anew, and tells whether the run is paused. */
  public boolean readOrders() {
    RunTable.Orders now = table.orders(requireNonNull(entry));
    orders = now;
    tracker.steer(now.jobs(), now.isPaused());
    return now.isPaused();
  }

  /** As of the last {@link #readOrders}, like {@link #jobs}. */
  public boolean isPaused() {
    return orders.isPaused();
  }

  public int jobs() {
    return orders.jobs();
  }

  /** A run here may have another name, which its operator chose. */
  boolean isInThisRepository(RunTable.Entry other) {
    return other.lock().startsWith(slots + File.separator);
  }

  /** The name of the run's queue. */
  String agentId() {
    return requireNonNull(entry).agentId();
  }

  void leave() throws IOException {
    // An interrupt would close the store's files.
    timer.shutdown();
    try (LockFile unused = lock) {
      synchronized (this) {
        if (entry != null) {
          table.remove(entry);
        }
      }
    } catch (BoardException e) {
      // The entry runs out by itself.
    }
  }

  private synchronized void renew() {
    RunTable.Entry last = requireNonNull(entry);
    try {
      if (!timer.isShutdown()) {
        publish(last.agentId(), last.lock(), last.rules());
      }
    } catch (BoardException e) {
      // The main loop tells of a store that is away.
    }
  }

  private synchronized void publish(String agentId, String lockPath, Map<String, ?> rules) {
    RunTable.Entry next =
        new RunTable.Entry(
            agentId, lockPath, target.label(), rules, firstJobs, tracker.state().toFields());
    if (!next.equals(entry)
        || System.nanoTime() - publishedAtNanos >= RunTable.RENEW_EVERY.toNanos()) {
      table.publish(next);
      entry = next;
      publishedAtNanos = System.nanoTime();
    }
  }
}
