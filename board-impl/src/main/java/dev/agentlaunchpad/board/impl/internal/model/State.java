package dev.agentlaunchpad.board.impl.internal.model;

import dev.agentlaunchpad.board.BlockCause;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.PullRequestStage;
import dev.agentlaunchpad.board.Status;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Where a task is, with exactly the facts that belong there. */
public sealed interface State {
  State OPEN = new Open(null);

  Status status();

  /** Not held. It cannot be claimed before {@code retryAt}. */
  record Open(@Nullable Instant retryAt) implements State {
    @Override
    public Status status() {
      return Status.OPEN;
    }
  }

  /**
   * Leased. With a {@code binding}, only the process whose secret has that hash may act on it. With
   * a {@code gate}, it is part of {@link InReview}.
   */
  record Claimed(
      String agentId,
      Instant claimedAt,
      Instant expiresAt,
      @Nullable String worktree,
      @Nullable String binding,
      @Nullable Gate gate)
      implements State {
    @Override
    public Status status() {
      return Status.CLAIMED;
    }

    public boolean isLive(Instant now) {
      return now.isBefore(expiresAt);
    }

    public Claimed until(Instant time) {
      return new Claimed(agentId, claimedAt, time, worktree, binding, gate);
    }
  }

  /** Handed in and at a gate, where nobody has held it {@code since} then unless it has a lease. */
  record InReview(Work work, Instant since, @Nullable Claimed lease, @Nullable Wait waiting)
      implements State {
    @Override
    public Status status() {
      return Status.IN_REVIEW;
    }
  }

  /** Why work cannot pass a gate. It is part of {@link InReview}, and counts only at that gate. */
  record Wait(Gate gate, String reason, @Nullable PullRequestStage stage) {}

  /** Done. The board submits a heading itself, and that earns nobody anything. */
  record Submitted(Work work, boolean byBoard) implements State {
    @Override
    public Status status() {
      return Status.SUBMITTED;
    }
  }

  /** On hold. Work that was at a gate keeps its {@code waiting}, such as for a pull request. */
  record Blocked(BlockCause cause, @Nullable String reason, @Nullable Wait waiting)
      implements State {
    public Blocked(BlockCause cause, @Nullable String reason) {
      this(cause, reason, null);
    }

    public Blocked(@Nullable String reason) {
      this(BlockCause.ON_HOLD, reason);
    }

    @Override
    public Status status() {
      return Status.BLOCKED;
    }
  }

  /** Failed, being out of attempts, or expired, and held for a planner. */
  record Lost(@Override Status status, String lastHolder, String reason) implements State {}

  /** Given up. */
  record Cancelled(@Nullable String reason) implements State {
    @Override
    public Status status() {
      return Status.CANCELLED;
    }
  }
}
