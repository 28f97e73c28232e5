package dev.agentlaunchpad.board.impl.internal.rules;

import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.Limits;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** What an attempt is held to. No edit of the tasks file weakens that while the attempt lasts. */
public final class Terms {
  private Terms() {}

  /** The task under a new definition, keeping what that drops until any attempt under way ends. */
  public static TaskRecord redefine(TaskRecord task, TaskSpec defined, Instant now) {
    if (!TaskRecord.isAttemptUnderWay(task.status())) {
      return task.withSpec(defined, now);
    }
    TaskSpec agreed = task.spec();
    TaskSpec kept =
        defined.toBuilder()
            .review(defined.review() || agreed.review())
            .criteria(both(agreed.criteria(), defined.criteria()))
            .repository(defined.repository() != null ? defined.repository() : agreed.repository())
            .build();
    return task.withSpec(kept, now).withNextSpec(kept.equals(defined) ? null : defined);
  }

  /** The agreed criteria as they were worded, and then the new ones. */
  private static List<Criterion> both(List<Criterion> agreed, List<Criterion> defined) {
    if (defined.containsAll(agreed)) {
      return defined;
    }
    List<Criterion> all = new ArrayList<>(agreed);
    for (Criterion added : defined) {
      // Plain strings are numbered by position, so removing one renames those after it.
      if (all.size() < Limits.EVIDENCE_ENTRIES
          && agreed.stream()
              .noneMatch(old -> old.id().equals(added.id()) || old.text().equals(added.text()))) {
        all.add(added);
      }
    }
    return all;
  }
}
