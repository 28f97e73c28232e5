package dev.agentlaunchpad.board.impl.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.model.Work;
import dev.agentlaunchpad.board.internal.Checks;
import java.text.Normalizer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What every path to a finished task has to pass. */
public final class HandIn {
  private HandIn() {}

  /** Refuses evidence that names an unknown criterion or leaves one uncovered. */
  public static void checkEvidence(TaskRecord task, List<Evidence> evidence) {
    Set<String> criteria = new LinkedHashSet<>();
    for (Criterion criterion : task.spec().criteria()) {
      criteria.add(criterion.id());
    }
    List<String> uncovered = new ArrayList<>(criteria);
    for (Evidence entry : evidence) {
      String criterion = entry.criterion();
      if (criterion != null && !criteria.contains(criterion)) {
        throw Checks.invalid(
            "evidence names the criterion \""
                + criterion
                + "\", but the criteria of \""
                + task.id()
                + "\" are: "
                + (criteria.isEmpty() ? "none" : String.join(", ", criteria))
                + ".");
      }
      uncovered.remove(criterion);
    }
    if (!uncovered.isEmpty()) {
      throw new BoardException(
          ErrorCode.EVIDENCE_MISSING,
          Refusals.name(task)
              + " has no evidence for these criteria: "
              + String.join(", ", uncovered)
              + ". Use complete, with an evidence entry that names each.");
    }
  }

  /** The state of a task with this work handed in. */
  public static State stateWith(TaskRecord task, Work work) {
    return task.spec().review() ? new State.InReview(work) : new State.Submitted(work);
  }

  public static TaskRecord approve(TaskRecord task, String reviewer, Instant now) {
    Lifecycle.target(task, Action.APPROVE);
    Work work = requireNonNull(task.work());
    if (isSameName(reviewer, work.agentId()) || isSameName(reviewer, work.recoveredBy())) {
      throw new BoardException(
          ErrorCode.SELF_REVIEW,
          "\""
              + reviewer
              + "\" handed in \""
              + task.id()
              + "\" and cannot approve it. Ask someone else to review.");
    }
    return Lifecycle.step(task, Action.APPROVE, new State.Submitted(work.approved(reviewer)), now);
  }

  /** Whether a person would take the two for one name, whatever their case, spacing or encoding. */
  private static boolean isSameName(String name, @Nullable String other) {
    return other != null && plain(name).equalsIgnoreCase(plain(other));
  }

  private static String plain(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFKC).replaceAll("[\\s\\p{Cf}]", "");
  }
}
