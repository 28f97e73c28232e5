package dev.agentlaunchpad.board.impl.internal.rules;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An agent as the rules of leases see it.
 *
 * @param binding the hash of this process's secret, if it binds its leases
 */
public record Claimant(String agentId, @Nullable String binding) {
  /** The contract's checks of a claim, in its order. Passing on a held task means a renewal. */
  public void checkClaim(
      TaskRecord task, Supplier<Task> view, @Nullable TaskRecord held, Instant now) {
    State.Claimed lease = task.status() == Status.CLAIMED ? task.lease() : null;
    if (task.status() == Status.SUBMITTED) {
      throw Refusals.alreadySubmitted(task);
    }
    if (lease != null && !owns(lease)) {
      throw Refusals.alreadyClaimed(task, lease, agentId);
    }
    if (lease == null && task.status() != Status.OPEN) {
      throw notReady(Refusals.describe(task) + " and cannot be claimed; " + Lifecycle.advice(task));
    }
    if (task.isWaiting()) {
      checkNotWaiting(task, view.get());
    }
    Instant retryAt = Readiness.retryAt(task, now);
    if (retryAt != null) {
      throw notReady(Refusals.name(task) + " cannot be retried before " + Wire.time(retryAt));
    }
    if (lease == null && held != null) {
      throw Refusals.leaseLimit(agentId, held);
    }
  }

  /** Refuses a task that is reserved for another agent or needs more than these capabilities. */
  public void checkFit(TaskRecord task, List<String> capabilities) {
    if (!mayTake(task)) {
      throw new BoardException(
              ErrorCode.NOT_ASSIGNEE,
              Refusals.name(task) + " is reserved for \"" + task.assignee() + "\".")
          .withAdvice("Pick another task.");
    }
    List<String> missing = new ArrayList<>(task.spec().capabilities());
    missing.removeAll(capabilities);
    if (!missing.isEmpty()) {
      throw new BoardException(
              ErrorCode.MISSING_CAPABILITY,
              "%s needs %s, which agent \"%s\" has not declared."
                  .formatted(Refusals.name(task), Refusals.some(missing), agentId))
          .withAdvice("Pick another task, or register them if it has them.");
    }
  }

  /** Whether {@link #checkFit} passes. */
  public boolean fits(TaskRecord task, List<String> capabilities) {
    return mayTake(task) && capabilities.containsAll(task.spec().capabilities());
  }

  /** This agent's live lease on the task. */
  public State.Claimed leaseOn(TaskRecord task) {
    State.Claimed lease = task.lease();
    if (task.status() == Status.SUBMITTED) {
      throw Refusals.alreadySubmitted(task);
    }
    if (lease != null && owns(lease)) {
      return lease;
    }
    if (lease != null) {
      throw notClaimed(task, Refusals.holder(lease, agentId) + " holds it.")
          .withAdvice("Stop working on it and pick another task.");
    }
    if (task.status() == Status.OPEN) {
      throw notClaimed(task, "it was not claimed, or the lease ran out. Claim it first.");
    }
    throw notClaimed(task, "it is " + Wire.word(task.status()) + ".")
        .withAdvice("Pick another task.");
  }

  private BoardException notClaimed(TaskRecord task, String why) {
    return new BoardException(
        ErrorCode.NOT_CLAIMED,
        "Agent \"" + agentId + "\" has no live lease on \"" + task.id() + "\": " + why);
  }

  /**
   * Whether a renewal that expects this expiry is still to be made, and not a replay of one that
   * was.
   */
  public boolean isRenewalDue(TaskRecord task, Instant expectedExpiry) {
    State.Claimed lease = leaseOn(task);
    if (expectedExpiry.isAfter(lease.expiresAt()) || !expectedExpiry.isAfter(lease.claimedAt())) {
      throw new BoardException(
          ErrorCode.CONFLICT,
          "The lease on \"%s\" ends at %s and never ended at %s. Renew with the first of these times."
              .formatted(task.id(), Wire.time(lease.expiresAt()), Wire.time(expectedExpiry)));
    }
    return expectedExpiry.equals(lease.expiresAt());
  }

  public boolean owns(State.Claimed lease) {
    return lease.agentId().equals(agentId)
        && (lease.binding() == null || lease.binding().equals(binding));
  }

  /** What becomes of a held task's parent or children does not stop its renewal. */
  private static void checkNotWaiting(TaskRecord task, Task view) {
    if (!view.blockedBy().isEmpty()) {
      throw notReady(
          Refusals.name(task)
              + " waits for "
              + Refusals.some(view.blockedBy())
              + " to be submitted");
    }
    if (task.lease() == null) {
      throw notReady(
          Refusals.name(task)
              + (task.waitsFor() != null
                  ? " is part of \""
                      + task.spec().parent()
                      + "\" and so is held up by "
                      + Refusals.some(view.inheritedBlockers())
                  : " waits for " + task.children().unfinished() + " of its subtasks"));
    }
  }

  private boolean mayTake(TaskRecord task) {
    return task.assignee() == null || agentId.equals(task.assignee());
  }

  private static BoardException notReady(String why) {
    return new BoardException(ErrorCode.NOT_READY, why + ".")
        .withAdvice("Pick a ready task instead.");
  }
}
