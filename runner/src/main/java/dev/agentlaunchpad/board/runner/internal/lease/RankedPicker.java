package dev.agentlaunchpad.board.runner.internal.lease;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Worker;
import dev.agentlaunchpad.board.runner.internal.order.WorkOrder;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import javax.inject.Inject;
import javax.inject.Singleton;
import org.jspecify.annotations.Nullable;

/**
 * Claims tasks for a run's jobs in the {@link WorkOrder}. If the board refuses what that advises,
 * the board's own search decides, so wrong advice never leaves work undone.
 */
@Singleton
final class RankedPicker {
  /** Bounds the cost of a claim when the paths of many good tasks are held. */
  private static final int MOST_TRIES = 16;

  private final Board board;
  private final WorkOrder order;
  private final TaskPicker picker;
  private final Set<String> agents = new HashSet<>();

  /** The agents that have been told so since the board last had nothing to claim. */
  private final Set<String> turnedAway = new HashSet<>();

  private long emptyAtSequence = -1;

  @Inject
  RankedPicker(Board board, WorkOrder order, TaskPicker picker) {
    this.board = board;
    this.order = order;
    this.picker = picker;
  }

  /** Null if there is nothing to claim, or if the job is kept for a task that is nearly ready. */
  synchronized @Nullable NextClaim claim(
      String agentId, int jobs, ClaimOptions.Builder options, Predicate<Task> wanted) {
    agents.add(agentId);
    long sequence = order.catchUp();
    boolean hasOwnWork = order.hasOwnWork(agentId);
    // One search answers for a round of jobs. An agent that asks again begins the next round.
    if (sequence == emptyAtSequence && !hasOwnWork && turnedAway.add(agentId)) {
      return null;
    }
    emptyAtSequence = -1;
    Worker worker = board.worker(agentId);
    for (Task task : order.best(MOST_TRIES, agentId, wanted, picker::troubles)) {
      if (!hasOwnWork && order.shouldWaitRatherThan(task, jobs, agents, wanted)) {
        return null;
      }
      try {
        return worker.take(task.id(), options.build());
      } catch (BoardException e) {
        if (e.code() == ErrorCode.STORAGE_ERROR) {
          throw e;
        } else if (e.code() == ErrorCode.LEASE_LIMIT) {
          break;
        } else if (e.code() != ErrorCode.PATH_CONFLICT && e.code() != ErrorCode.NOT_READY) {
          order.noteMisfit(task.id(), agentId);
        }
      }
    }
    NextClaim claim = picker.claim(worker, options, wanted);
    if (claim.task() != null) {
      return claim;
    }
    emptyAtSequence = sequence;
    turnedAway.clear();
    turnedAway.add(agentId);
    return null;
  }
}
