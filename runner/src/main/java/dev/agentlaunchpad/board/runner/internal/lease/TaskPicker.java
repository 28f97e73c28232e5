package dev.agentlaunchpad.board.runner.internal.lease;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Worker;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import javax.inject.Inject;
import javax.inject.Singleton;

/** Claims the best task among those that have gone wrong least often. */
@Singleton
public final class TaskPicker {
  /** How often a task was let go here at no cost, which the board does not count. */
  private final Map<String, Integer> idleTurns = new ConcurrentHashMap<>();

  @Inject
  TaskPicker() {}

  /** Counts a turn that neither moved the task on nor was a setback, and gives their number. */
  public int noteIdleTurn(String taskId) {
    return idleTurns.merge(taskId, 1, Integer::sum);
  }

  public void forget(String taskId) {
    idleTurns.remove(taskId);
  }

  int troubles(Task task) {
    return task.setbacks() + idleTurns.getOrDefault(task.id(), 0);
  }

  public NextClaim claim(Worker worker, ClaimOptions.Builder options, Predicate<Task> wanted) {
    for (int most = 0; ; ) {
      int allowed = most;
      AtomicInteger nextFewest = new AtomicInteger(Integer.MAX_VALUE);
      options.only(
          task -> {
            int troubles = troubles(task);
            if (troubles > allowed) {
              nextFewest.accumulateAndGet(troubles, Math::min);
            }
            return troubles <= allowed && wanted.test(task);
          });
      try {
        NextClaim answer = worker.claimNext(options.build());
        if (answer.task() != null || nextFewest.get() == Integer.MAX_VALUE) {
          return answer;
        }
      } catch (BoardException e) {
        // A refused repository counts only if no task at all can be had.
        if (e.code() == ErrorCode.STORAGE_ERROR || nextFewest.get() == Integer.MAX_VALUE) {
          throw e;
        }
      }
      most = nextFewest.get();
    }
  }
}
