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
 * A request for work: who asks, what they can do, and what they want.
 *
 * @param claimant null for anyone
 */
public record WorkRequest(
    @Nullable Claimant claimant, List<String> capabilities, ClaimOptions options) {
  public static WorkRequest anyone(ClaimOptions options) {
    return new WorkRequest(null, List.of(), options);
  }

  @Nullable String agentId() {
    return claimant == null ? null : claimant.agentId();
  }

  /** Whether the task is for this agent and its capabilities, as are all in its partition. */
  boolean fits(TaskRecord task) {
    return claimant == null || claimant.fits(task, capabilities);
  }

  boolean wants(Ledger ledger, TaskRecord task) {
    Predicate<Task> only = options.only();
    return only == null || only.test(ledger.view(task));
  }
}
