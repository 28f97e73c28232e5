package dev.agentlaunchpad.board.cli.work;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Page;
import dev.agentlaunchpad.board.PageRequest;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Renews one lease after each third of its length, and notices when it is gone. */
final class LeaseKeeper {
  private static final Duration RETRY = Duration.ofMillis(500);

  enum Standing {
    HELD,
    /** The agent's own program completed, released, failed or blocked the task. */
    SETTLED,
    LOST
  }

  private static final Set<EventType> SETTLING =
      EnumSet.of(
          EventType.SUBMITTED,
          EventType.REVIEW_REQUESTED,
          EventType.RELEASED,
          EventType.FAILED,
          EventType.BLOCKED);

  private final Board board;
  private final Consumer<String> warnings;
  private final Lease claimed;
  private final long claimSequence;
  private Standing standing = Standing.HELD;
  private long renewAtNanos;
  private long endsAtNanos;

  LeaseKeeper(Board board, Lease claimed, Consumer<String> warnings) {
    this.board = board;
    this.claimed = claimed;
    this.warnings = warnings;
    schedule(claimed);
    claimSequence = board.queries().lastSequence();
  }

  Duration untilRenewal() {
    return Duration.ofNanos(Math.max(0, renewAtNanos - System.nanoTime())).plusMillis(1);
  }

  /** Looks at the lease, and renews it if that is due. */
  Standing check() {
    if (standing != Standing.HELD) {
      return standing;
    }
    try {
      if (!isOurs(board.status(claimed.taskId()).lease())) {
        standing = howItEnded();
      } else if (System.nanoTime() - renewAtNanos >= 0) {
        schedule(board.worker(claimed.agentId()).renew(claimed.taskId()));
      }
    } catch (BoardException e) {
      if (e.code() != ErrorCode.STORAGE_ERROR) {
        standing = howItEnded();
      } else if (System.nanoTime() - endsAtNanos >= 0) {
        standing = Standing.LOST;
      } else {
        warnings.accept("Cannot check the lease; trying again. " + e.getMessage());
        renewAtNanos = System.nanoTime() + RETRY.toNanos();
      }
    }
    return standing;
  }

  private boolean isOurs(@Nullable Lease lease) {
    return lease != null
        && lease.agentId().equals(claimed.agentId())
        && lease.claimedAt().equals(claimed.claimedAt());
  }

  /** Asks the log, since by now a reviewer or another agent may have moved the task on. */
  private Standing howItEnded() {
    EventFilter ours =
        EventFilter.builder().taskId(claimed.taskId()).actor(claimed.agentId()).build();
    String cursor = Long.toString(claimSequence);
    while (cursor != null) {
      Page<Event> page =
          board.queries().events(ours, PageRequest.first(PageRequest.MAX_LIMIT).at(cursor));
      if (page.items().stream().anyMatch(event -> SETTLING.contains(event.type()))) {
        return Standing.SETTLED;
      }
      cursor = page.nextCursor();
    }
    return Standing.LOST;
  }

  private void schedule(Lease lease) {
    long now = System.nanoTime();
    renewAtNanos = now + lease.remaining().toNanos() / 3;
    endsAtNanos = now + lease.remaining().toNanos();
  }
}
