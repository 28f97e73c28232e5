package dev.agentlaunchpad.board.impl.internal.claiming;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.Index;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.rules.Claimant;
import dev.agentlaunchpad.board.impl.internal.rules.PathClaims;
import dev.agentlaunchpad.board.impl.internal.rules.Readiness;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds ready tasks without scanning the board. Open tasks are indexed best first in lanes, one for
 * each pair of assignee and capabilities, so a search looks only at the head of each lane. Searches
 * for several agents share what was read.
 */
public final class ReadyQueue {
  private final Ledger ledger;
  private @Nullable List<TaskRecord> lapsed;
  private final Map<String, List<Lane>> lanes = new HashMap<>();
  private final Map<Index, Boolean> nonEmpty = new HashMap<>();
  private @Nullable PathClaims pathClaims;

  /** Whom a search is for. */
  record Seeker(Claimant claimant, List<String> capabilities) {
    boolean fits(TaskRecord task) {
      return claimant.fits(task, capabilities);
    }
  }

  public ReadyQueue(Ledger ledger) {
    this.ledger = ledger;
  }

  /** Every ready task and any that this agent holds, best first, each in the form that is kept. */
  public List<TaskRecord> list(@Nullable String agentId, UnaryOperator<TaskRecord> kept) {
    List<TaskRecord> listed = new ArrayList<>();
    for (Iterable<TaskRecord> tasks : List.of(ledger.storedTasks(Index.READY.prefix()), lapsed())) {
      for (TaskRecord task : tasks) {
        if (Readiness.isReady(task, ledger.now())) {
          listed.add(kept.apply(task));
        }
      }
    }
    TaskRecord held = agentId == null ? null : ledger.heldBy(agentId);
    if (held != null) {
      listed.add(kept.apply(held));
    }
    listed.sort(Readiness.ORDER);
    return listed;
  }

  /** The best task that this seeker, or with null anyone, could claim and that is wanted. */
  public @Nullable TaskRecord best(@Nullable Seeker seeker, Predicate<TaskRecord> wanted) {
    List<TaskRecord> heads = new ArrayList<>();
    for (Lane lane : lanes(Index.READY, seeker)) {
      TaskRecord head = lane.best(this::isFree, wanted, ledger.now());
      if (head != null) {
        heads.add(head);
      }
    }
    for (TaskRecord task : lapsed()) {
      if ((seeker == null || seeker.fits(task)) && isFree(task) && wanted.test(task)) {
        heads.add(task);
      }
    }
    return heads.isEmpty() ? null : Collections.min(heads, Readiness.ORDER);
  }

  /** A leased task that may touch this one's files. */
  public @Nullable TaskRecord pathRival(TaskRecord task) {
    return task.spec().paths().isEmpty() ? null : pathClaims().rivalOf(task);
  }

  /** Why {@link #best} found nothing for this seeker. */
  NextClaim nothingFor(Seeker seeker) {
    Instant firstRetry = firstExpiry();
    for (Lane lane : lanes(Index.READY, seeker)) {
      firstRetry = Readiness.earlier(firstRetry, lane.firstRetry());
    }
    for (TaskRecord task : lapsed()) {
      if (seeker.fits(task)) {
        firstRetry = Readiness.earlier(firstRetry, Readiness.retryAt(task, ledger.now()));
      }
    }
    // A task that fits and is free was passed over because it is being claimed for another waiter.
    if (firstRetry != null || any(Index.IN_REVIEW) || best(seeker, task -> true) != null) {
      return ClaimAnswer.none(NextClaim.Reason.WAITING, firstRetry, false);
    }
    if (any(Index.READY)
        || lapsed().stream()
            .anyMatch(task -> task.status() == Status.OPEN && task.waitsFor() == null)) {
      return ClaimAnswer.none(
          NextClaim.Reason.NO_MATCH, null, lanes(Index.WAITING, seeker).isEmpty());
    }
    boolean left = any(Index.WAITING) || any(Index.HALTED) || !lapsed().isEmpty();
    return ClaimAnswer.none(left ? NextClaim.Reason.STUCK : NextClaim.Reason.DONE, null, true);
  }

  /** The lanes of a queue that fit this seeker. */
  private List<Lane> lanes(Index queue, @Nullable Seeker seeker) {
    List<String> parts =
        seeker == null
            ? List.of(queue.prefix())
            : List.of(queue.reservedFor(null), queue.reservedFor(seeker.claimant().agentId()));
    List<Lane> fitting = new ArrayList<>();
    for (String part : parts) {
      for (Lane lane : lanes.computeIfAbsent(part, unused -> Lane.in(ledger, queue, part))) {
        if (seeker == null || seeker.fits(lane.head())) {
          fitting.add(lane);
        }
      }
    }
    return fitting;
  }

  private boolean isFree(TaskRecord task) {

    return Readiness.isReady(task, ledger.now())
        && (task.spec().paths().isEmpty() || pathClaims().leaveFree(task));
  }

  /** The paths held when this search first asked. */
  private PathClaims pathClaims() {
    if (pathClaims == null) {
      pathClaims = new PathClaims(ledger.leased());
    }
    return pathClaims;
  }

  private @Nullable Instant firstExpiry() {
    TaskRecord leased = ledger.leased().first();
    return leased == null ? null : requireNonNull(leased.lease()).expiresAt();
  }

  private boolean any(Index index) {
    return nonEmpty.computeIfAbsent(
        index, unused -> ledger.storedTasks(index.prefix()).first() != null);
  }

  /** What the unrecorded expiries have made of their tasks, which the index does not show yet. */
  private List<TaskRecord> lapsed() {
    if (lapsed == null) {
      lapsed = new ArrayList<>();
      for (TaskRecord task : ledger.lapsed()) {
        lapsed.add(ledger.current(task));
      }
    }
    return lapsed;
  }
}
