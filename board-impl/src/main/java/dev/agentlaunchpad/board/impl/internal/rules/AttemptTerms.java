package dev.agentlaunchpad.board.impl.internal.rules;

import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.Limits;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What an attempt is held to. No edit of the tasks file weakens that while the attempt lasts. */
public final class AttemptTerms {
  private AttemptTerms() {}

  /**
   * The task under a new definition, with the board's changes to its dependencies. An attempt under
   * way keeps what the definition drops.
   */
  public static TaskRecord redefine(TaskRecord task, TaskSpec defined, Instant now) {
    TaskSpec agreed = task.spec();
    TaskSpec.Builder kept = defined.toBuilder().dependsOn(amended(defined.dependsOn(), task));
    if (TaskRecord.isAttemptUnderWay(task.status())) {
      kept.review(defined.review() || agreed.review())
          .noCode(defined.noCode() && agreed.noCode())
          .criteria(both(agreed.criteria(), defined.criteria()))
          .repository(defined.repository() != null ? defined.repository() : agreed.repository());
    }
    return task.withSpecs(kept.build(), defined, now);
  }

  /** These dependencies with what the board has added to and taken from the task's earlier ones. */
  private static List<String> amended(List<String> defined, TaskRecord task) {
    Set<String> written = Set.copyOf(task.definition().dependsOn());
    Set<String> counted = Set.copyOf(task.spec().dependsOn());
    return Stream.concat(
            defined.stream().filter(id -> counted.contains(id) || !written.contains(id)),
            task.spec().dependsOn().stream().filter(id -> !written.contains(id)))
        .toList();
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
