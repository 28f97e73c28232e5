package dev.agentlaunchpad.board.runner.internal.queue;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.destination.Destination;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import java.time.Duration;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** Keeps the board told of what queued work waits for, and looks whether that has gone. */
final class WaitReporter {
  private static final Duration LOOK_EVERY = Duration.ofSeconds(1);
  private static final int MOST_DOUBLINGS = 6;

  private final Board board;
  private final Target target;
  private final Destination destination;
  private final Notices notices;

  @Inject
  WaitReporter(Board board, Target target, Destination destination, Notices notices) {
    this.board = board;
    this.target = target;
    this.destination = destination;
    this.notices = notices;
  }

  void lookIfDue(Workspace workspace, QueueEntry entry) throws IOException {
    if (entry.obstacle != null && System.nanoTime() - entry.lookAtNanos >= 0) {
      report(workspace, entry, destination.obstacle(workspace, entry.files));
    }
  }

  /** What git alone objects to cannot be seen to go, so a landing is tried less and less often. */
  void reportBlocked(Workspace workspace, QueueEntry entry, String obstacle) {
    report(workspace, entry, obstacle);
    entry.lookAtNanos +=
        LOOK_EVERY.toNanos() * ((1L << Math.min(entry.timesBlocked++, MOST_DOUBLINGS)) - 1);
  }

  /** With null, the work waits for nothing but its turn. */
  void report(Workspace workspace, QueueEntry entry, @Nullable String obstacle) {
    String id = entry.task.id();
    String reason =
        obstacle == null ? null : "waits to land on " + target.branch() + ": " + obstacle;
    if (obstacle != null && !obstacle.equals(entry.obstacle)) {
      notices.say(Notice.Kind.WAITING, workspace.agentId(), id, id + " " + reason);
    }
    entry.lookAtNanos = System.nanoTime() + LOOK_EVERY.toNanos();
    if (obstacle == null || !obstacle.equals(entry.obstacle)) {
      entry.obstacle = obstacle;
      try {
        board.worker(workspace.agentId()).reportWait(id, reason == null ? null : "It " + reason);
      } catch (BoardException e) {
        // If it has left its gate, the next look at the board will tell.
        if (e.code() == ErrorCode.STORAGE_ERROR) {
          throw e;
        }
      }
    }
  }
}
