package dev.agentlaunchpad.board.impl.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.PullRequestStage;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Verdict;
import dev.agentlaunchpad.board.impl.internal.model.GateTerms;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.model.Work;
import dev.agentlaunchpad.board.internal.Wire;
import java.text.Normalizer;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Who may take and pass the gates of handed-in work. */
public final class Gates {
  private Gates() {}

  /** The task with its attempt held to these gates too. */
  public static TaskRecord agree(TaskRecord task, Set<Gate> gates) {
    if (gates.isEmpty()) {
      return task;
    }
    // Work that format 1 left in review after its definition ceased to ask for one stays there.
    Gate at = task.gate();
    return task.withTerms(
        task.terms().agreeingTo(at == null ? gates : GateTerms.union(gates, Set.of(at))));
  }

  /** The task with gates that outlast its attempt. A lease on a later gate than the next ends. */
  public static TaskRecord add(
      TaskRecord task, Set<Gate> gates, @Nullable String target, Instant now) {
    String named = task.terms().target();
    if (target != null && named != null && !target.equals(named)) {
      throw new BoardException(
          ErrorCode.CONFLICT,
          Refusals.name(task)
              + " is to land on "
              + named
              + ". A planner has to clear its gates before it can land elsewhere.");
    }
    TaskRecord gated = task.withTerms(task.terms().adding(gates, target));
    if (gated.gate() == null) {
      return gated;
    }
    TaskRecord unleased = withLease(gated, null, now);
    return unleased.gate() == gated.gate() ? gated : unleased;
  }

  /** The work under another lease on its gate, or under none. */
  public static TaskRecord withLease(TaskRecord task, State.@Nullable Claimed lease, Instant now) {
    State.InReview review = (State.InReview) task.state();
    Instant since = lease == null ? now : review.since();
    return task.withState(new State.InReview(review.work(), since, lease, review.waiting()), now);
  }

  /** The work with this in its way, or nothing. A program has seen to it just now. */
  public static TaskRecord withWait(
      TaskRecord task, @Nullable String obstacle, @Nullable PullRequestStage stage, Instant now) {
    Gate gate = task.gate();
    if (gate == null || gate == Gate.REVIEW || (stage != null && gate != Gate.LAND)) {
      throw new BoardException(
          ErrorCode.NOT_READY,
          where(task) + ", not at the gate " + (stage == null ? "check or land." : "land."));
    }
    State.InReview review = (State.InReview) task.state();
    State.Wait wait = obstacle == null ? null : new State.Wait(gate, obstacle, stage);
    return task.withState(new State.InReview(review.work(), now, review.lease(), wait), now);
  }

  /** The checks of a claim at a gate. Passing them on a held gate means a renewal. */
  public static void checkClaim(
      TaskRecord task, Gate gate, Claimant claimant, @Nullable TaskRecord held) {
    if (task.status() == Status.SUBMITTED) {
      throw Refusals.alreadySubmitted(task);
    }
    if (task.gate() != gate) {
      throw new BoardException(
              ErrorCode.NOT_READY, where(task) + ", not at the gate " + Wire.word(gate) + ".")
          .withAdvice("Pick work that is.");
    }
    checkNotHeldByOther(task, claimant);
    checkNotOwn(task, claimant.agentId(), "take its gate");
    if (task.lease() == null && held != null) {
      throw Refusals.leaseLimit(claimant.agentId(), held);
    }
  }

  /**
   * Whether {@link #checkClaim} passes for an agent that holds nothing, or with null for anyone.
   */
  public static boolean isOpenTo(TaskRecord task, Gate gate, @Nullable String agentId) {
    return task.gate() == gate
        && task.lease() == null
        && (agentId == null || !isOwn(task, agentId));
  }

  /** The task after a verdict: at its next gate, submitted, or open again. */
  public static TaskRecord judge(TaskRecord task, Claimant judge, Verdict verdict, Instant now) {
    Action action = verdict.approves() ? Action.APPROVE : Action.REJECT;
    Lifecycle.target(task, action);
    Work work = requireNonNull(task.work());
    Instant expected = verdict.expectedSubmittedAt();
    if (expected != null && !expected.equals(work.submittedAt())) {
      throw new BoardException(
          ErrorCode.CONFLICT,
          "%s was handed in at %s, not at %s. Look at that work, and judge it."
              .formatted(Refusals.name(task), Wire.time(work.submittedAt()), Wire.time(expected)));
    }
    // Work that cannot land needs a person, who should not have to know its gate to send it back.
    boolean clearsTheWay =
        !verdict.approves() && verdict.gate() == Gate.REVIEW && task.reason() != null;
    if (task.gate() != verdict.gate() && !clearsTheWay) {
      throw new BoardException(
          ErrorCode.ILLEGAL_TRANSITION,
          where(task)
              + ", and this verdict is for "
              + Wire.word(verdict.gate())
              + ". Wait for that gate, or name the one that it is at.");
    }
    checkNotHeldByOther(task, judge);
    if (!verdict.approves()) {
      TaskRecord reopened = Lifecycle.step(task, action, State.OPEN, now);
      return verdict.isSetback() ? Attempts.sentBack(reopened) : reopened;
    }
    checkNotOwn(task, judge.agentId(), "approve it");
    Work.Passed pass = new Work.Passed(verdict.gate(), judge.agentId(), now, verdict.note());
    return HandInRules.advance(task, action, work.passing(pass, verdict.landedCommit()), now);
  }

  /**
   * The target branch may be moving at this moment, and the board has to agree with it afterwards.
   */
  public static void checkNotLanding(TaskRecord task) {
    State.Claimed lease = task.lease();
    if (lease != null && lease.gate() == Gate.LAND) {
      throw new BoardException(
          ErrorCode.ALREADY_CLAIMED,
          "%s is being landed by \"%s\", until %s at the latest. Wait for the outcome."
              .formatted(Refusals.name(task), lease.agentId(), Wire.time(lease.expiresAt())));
    }
  }

  private static void checkNotHeldByOther(TaskRecord task, Claimant claimant) {
    State.Claimed lease = task.lease();
    if (lease != null && !claimant.owns(lease)) {
      throw Refusals.alreadyClaimed(task, lease, claimant.agentId());
    }
  }

  private static void checkNotOwn(TaskRecord task, String agentId, String deed) {
    if (isOwn(task, agentId)) {
      throw new BoardException(
          ErrorCode.SELF_REVIEW,
          "\"%s\" handed in \"%s\" and cannot %s. Ask someone else."
              .formatted(agentId, task.id(), deed));
    }
  }

  private static boolean isOwn(TaskRecord task, String agentId) {
    Work work = requireNonNull(task.work());
    return isSameName(agentId, work.agentId()) || isSameName(agentId, work.recoveredBy());
  }

  private static String where(TaskRecord task) {
    Gate gate = task.gate();
    return gate == null
        ? Refusals.describe(task)
        : Refusals.name(task) + " is at the gate " + Wire.word(gate);
  }

  /** Whether a person would take the two for one name, whatever their case, spacing or encoding. */
  private static boolean isSameName(String name, @Nullable String other) {
    return other != null && plain(name).equalsIgnoreCase(plain(other));
  }

  private static String plain(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFKC).replaceAll("[\\s\\p{Cf}]", "");
  }
}
