package dev.agentlaunchpad.board.runner.internal.lease;

import static java.util.Objects.requireNonNull;

import dagger.assisted.Assisted;
import dagger.assisted.AssistedFactory;
import dagger.assisted.AssistedInject;
import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Worker;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.StopSignal;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One lease, renewed by a thread of its own after each third of its length. */
public final class HeldLease implements AutoCloseable {
  private static final Duration LOOK_EVERY = Duration.ofMillis(250);
  private static final Duration PATIENCE_WHEN_STOPPING = Duration.ofSeconds(5);

  public enum Standing {
    HELD,
    /** The work or a verdict was handed in under the agent's name, as by its program. */
    HANDED_IN,
    /** The task was let go under the agent's name, so another may have it by now. */
    GIVEN_UP,
    LOST
  }

  /** Starts keeping the lease of a task that was just claimed. */
  @AssistedFactory
  public interface Factory {
    HeldLease keep(Task claimed);
  }

  /** Thrown to give up on a lease that has ended, or because the runner is stopping. */
  public static final class Abandoned extends IOException {
    private static final long serialVersionUID = 1L;
  }

  private final Board board;
  private final Notices notices;
  private final StopSignal stop;
  private final Task task;
  private final Lease claimed;
  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile Standing standing = Standing.HELD;
  private volatile Task seen;
  private volatile long renewAtNanos;
  private volatile long endsAtNanos;

  @AssistedInject
  HeldLease(Board board, Notices notices, StopSignal stop, @Assisted Task task) {
    this.board = board;
    this.notices = notices;
    this.stop = stop;
    this.task = task;
    this.seen = task;
    this.claimed = requireNonNull(task.lease());
    schedule(claimed);
    Thread keeper = new Thread(this::keep, "taskboard-lease");
    keeper.setDaemon(true);
    keeper.start();
  }

  /** The task as it was claimed. */
  public Task task() {
    return task;
  }

  public String agentId() {
    return claimed.agentId();
  }

  public @Nullable Gate gate() {
    return claimed.gate();
  }

  public void say(Notice.Kind kind, String message) {
    notices.say(kind, agentId(), task.id(), message);
  }

  /** Tells how the lease has ended, and gives that back. */
  public Notice.Kind tell(Notice.Kind kind, Task after, @Nullable String reason) {
    notices.tell(kind, agentId(), after, reason);
    return kind;
  }

  /** Tells that the lease has run out, or that someone else has ended it. */
  public Notice.Kind tellLost() {
    return tell(Notice.Kind.LOST, seen, seen.status() == Status.BLOCKED ? seen.reason() : null);
  }

  /** Says that work on it begins. */
  public void announce(NextClaim claim) {
    Gate gate = gate();
    if (claim.isResumed() && gate == null) {
      say(Notice.Kind.CLAIMED, "Resumed " + task.id() + "  " + task.title());
    } else {
      tell(
          gate == null
              ? Notice.Kind.CLAIMED
              : switch (gate) {
                case CHECK -> Notice.Kind.CHECKING;
                case REVIEW -> Notice.Kind.REVIEWING;
                case LAND -> Notice.Kind.LANDING;
              },
          task,
          null);
    }
  }

  /** As last seen. A lease that could not be renewed in time is lost. */
  public Standing standing() {
    return standing == Standing.HELD && hasRunOut() ? Standing.LOST : standing;
  }

  public boolean isWanted() {
    return standing() == Standing.HELD && !stop.isRequested();
  }

  /** Looks at the lease now, and renews it if that is due. */
  public synchronized Standing look() {
    if (standing == Standing.HELD) {
      try {
        seen = board.status(task.id());
        if (!isOurs(seen.lease())) {
          standing = howItEnded();
        } else if (System.nanoTime() - renewAtNanos >= 0) {
          schedule(board.worker(agentId()).renew(task.id()));
        }
      } catch (BoardException e) {
        // Any other refusal comes of a change that the next look will see.
        if (e.isRetryable()) {
          notices.warnOnce("Cannot reach the board; trying again. " + e.getMessage());
        } else if (e.code() == ErrorCode.TASK_NOT_FOUND || e.code() == ErrorCode.STORAGE_ERROR) {
          standing = Standing.LOST;
        }
      }
    }
    return standing();
  }

  /**
   * Makes one of the agent's calls, and while the store is away again, as long as the lease lasts.
   */
  public <T> T retrying(Function<Worker, T> call) throws InterruptedException {
    long start = System.nanoTime();
    while (true) {
      try {
        return call.apply(board.worker(agentId()));
      } catch (BoardException e) {
        boolean isLate =
            hasRunOut()
                || (stop.isRequested()
                    && System.nanoTime() - start > PATIENCE_WHEN_STOPPING.toNanos());
        if (!e.isRetryable() || isLate) {
          throw e;
        }
        notices.warnOnce("Cannot reach the board; trying again. " + e.getMessage());
        Thread.sleep(LOOK_EVERY.toMillis());
      }
    }
  }

  /** Lets the task go, with no note and no notice. */
  public void release() throws InterruptedException {
    retrying(worker -> worker.release(task.id(), null));
  }

  private void keep() {
    try {
      long wait;
      do {
        long untilRenewal = renewAtNanos - System.nanoTime();
        wait =
            untilRenewal > 0 ? Math.min(untilRenewal, LOOK_EVERY.toNanos()) : LOOK_EVERY.toNanos();
      } while (!closed.await(wait, TimeUnit.NANOSECONDS) && look() == Standing.HELD);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean hasRunOut() {
    return System.nanoTime() - endsAtNanos >= 0;
  }

  private boolean isOurs(@Nullable Lease lease) {
    return lease != null
        && lease.agentId().equals(agentId())
        && lease.claimedAt().equals(claimed.claimedAt());
  }

  /** Asks the history, since by now a reviewer or another agent may have moved the task on. */
  private Standing howItEnded() {
    for (Event event : board.queries().history(task.id(), PageRequest.first(200)).items()) {
      Standing ending =
          switch (event.type()) {
            case SUBMITTED, REVIEW_REQUESTED, APPROVED, REJECTED -> Standing.HANDED_IN;
            case RELEASED, FAILED, BLOCKED, SPLIT -> Standing.GIVEN_UP;
            case CLAIMED -> Standing.LOST;
            default -> null;
          };
      if (ending != null && agentId().equals(event.actor())) {
        return ending;
      }
    }
    return Standing.LOST;
  }

  private void schedule(Lease lease) {
    long now = System.nanoTime();
    renewAtNanos = now + lease.remaining().toNanos() / 3;
    endsAtNanos = now + lease.remaining().toNanos();
  }

  /** Ends the renewals. One that is under way is waited for, as it could hit a later lease. */
  @Override
  public synchronized void close() {
    closed.countDown();
    if (standing == Standing.HELD) {
      standing = Standing.LOST;
    }
  }
}
