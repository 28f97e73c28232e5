package dev.agentlaunchpad.board.impl.internal.claiming;

import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.rules.Claimant;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Whom a search for work is for.
 *
 * @param claimant null for anyone
 */
public record Seeker(@Nullable Claimant claimant, List<String> capabilities, ClaimOptions options) {
  public static Seeker anyone(ClaimOptions options) {
    return new Seeker(null, List.of(), options);
  }

  @Nullable String agentId() {
    return claimant == null ? null : claimant.agentId();
  }

  /** Whether the task is for this agent and its capabilities, as are all in its lane. */
  boolean fits(TaskRecord task) {
    return claimant == null || claimant.fits(task, capabilities);
  }

  boolean wants(Ledger ledger, TaskRecord task) {
    Predicate<Task> only = options.only();
    return only == null || only.test(ledger.view(task));
  }
}
