package dev.agentlaunchpad.board.impl.internal.rules;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.impl.internal.model.Keys;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import java.time.Instant;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** Which tasks can be claimed, and which comes first. Tasks are given with expiry applied. */
public final class Readiness {
  /** Priority up, then reward shares down, then id by code point. */
  public static final Comparator<TaskRecord> ORDER = new BestFirst();

  private Readiness() {}

  public static boolean isReady(TaskRecord task, Instant now) {
    return task.status() == Status.OPEN && !task.isWaiting() && retryAt(task, now) == null;
  }

  /** When the retry delay that is running ends. */
  public static @Nullable Instant retryAt(TaskRecord task, Instant now) {
    Instant retryAt = task.state() instanceof State.Open open ? open.retryAt() : null;
    return retryAt != null && now.isBefore(retryAt) ? retryAt : null;
  }

  /** The earlier of two times, either of which may be absent. */
  public static @Nullable Instant earlier(@Nullable Instant a, @Nullable Instant b) {
    return a == null || (b != null && b.isBefore(a)) ? b : a;
  }

  private static final class BestFirst implements Comparator<TaskRecord> {
    @Override
    public int compare(TaskRecord a, TaskRecord b) {
      int order = Integer.compare(a.spec().priority(), b.spec().priority());
      if (order == 0) {
        order = Long.compare(b.spec().rewardShares(), a.spec().rewardShares());
      }
      return order != 0 ? order : Keys.escape(a.id()).compareTo(Keys.escape(b.id()));
    }
  }
}
