package dev.agentlaunchpad.board.impl.internal.claiming;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.ledger.Scan;
import dev.agentlaunchpad.board.impl.internal.model.Index;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.rules.Gates;
import dev.agentlaunchpad.board.impl.internal.rules.PathClaims;
import dev.agentlaunchpad.board.impl.internal.rules.Readiness;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds ready tasks without scanning the board. Open tasks are indexed best first in partitions,
 * one for each pair of assignee and capabilities, so a search looks only at the head of each
 * partition. Searches for several agents share what was read.
 */
public final class ReadyQueue {
  private final Ledger ledger;
  private @Nullable List<TaskRecord> lapsed;
  private final Map<String, List<QueuePartition>> partitions = new HashMap<>();
  private final Map<Index, Boolean> nonEmpty = new HashMap<>();
  private @Nullable PathClaims pathClaims;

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

  /**
   * The best task, or work at a gate, that this request could claim and that is not passed over.
   */
  public @Nullable TaskRecord best(WorkRequest request, Predicate<TaskRecord> passedOver) {
    Predicate<TaskRecord> wanted = task -> !passedOver.test(task) && request.wants(ledger, task);
    Gate gate = request.options().gate();
    if (gate != null) {
      return bestAt(gate, request, wanted);
    }
    List<TaskRecord> heads = new ArrayList<>();
    for (QueuePartition partition : partitions(Index.READY, request)) {
      TaskRecord head = partition.best(this::isFree, wanted, ledger.now());
      if (head != null) {
        heads.add(head);
      }
    }
    for (TaskRecord task : lapsed()) {
      if (request.fits(task) && isFree(task) && wanted.test(task)) {
        heads.add(task);
      }
    }
    return heads.isEmpty() ? null : Collections.min(heads, Readiness.ORDER);
  }

  /** A task that is claimed or yet to land, and may touch this one's files. */
  public @Nullable TaskRecord pathRival(TaskRecord task) {
    return task.spec().paths().isEmpty() ? null : pathClaims().rivalOf(task);
  }

  /** Why {@link #best} found nothing for this request. */
  NextClaim nothingFor(WorkRequest request) {
    Instant firstRetry = firstExpiry();
    // Work that fits and is free was passed over because it is being claimed for another waiter.
    boolean isBeingClaimed = best(request, task -> false) != null;
    Gate gate = request.options().gate();
    if (gate != null) {
      return nothingAt(gate, firstRetry, isBeingClaimed);
    }
    for (QueuePartition partition : partitions(Index.READY, request)) {
      firstRetry = Readiness.earlier(firstRetry, partition.firstRetry());
    }
    for (TaskRecord task : lapsed()) {
      if (request.fits(task)) {
        firstRetry = Readiness.earlier(firstRetry, Readiness.retryAt(task, ledger.now()));
      }
    }
    if (firstRetry != null || any(Index.IN_REVIEW) || isBeingClaimed) {
      return ClaimAnswer.none(NextClaim.Reason.WAITING, firstRetry, false);
    }
    if (any(Index.READY)
        || lapsed().stream().anyMatch(task -> task.status() == Status.OPEN && !task.isWaiting())) {
      boolean drained =
          partitions(Index.WAITING, request).stream()
              .allMatch(
                  partition ->
                      partition.best(
                              task -> true, task -> request.wants(ledger, task), ledger.now())
                          == null);
      return ClaimAnswer.none(NextClaim.Reason.NO_MATCH, null, drained);
    }
    boolean left = any(Index.WAITING) || any(Index.HALTED) || !lapsed().isEmpty();
    return ClaimAnswer.none(left ? NextClaim.Reason.STUCK : NextClaim.Reason.DONE, null, true);
  }

  private @Nullable TaskRecord bestAt(
      Gate gate, WorkRequest request, Predicate<TaskRecord> wanted) {
    for (TaskRecord stored : atGate(gate)) {
      TaskRecord task = ledger.current(stored);
      if (Gates.isOpenTo(task, gate, request.agentId()) && wanted.test(task)) {
        return task;
      }
    }
    return null;
  }

  /** Any work that is ready, held or at another gate may yet come to this one. */
  private NextClaim nothingAt(Gate gate, @Nullable Instant firstExpiry, boolean isBeingClaimed) {
    boolean mayCome =
        isBeingClaimed
            || firstExpiry != null
            || any(Index.READY)
            || lapsed().stream().anyMatch(task -> task.status() == Status.OPEN && !task.isWaiting())
            || Stream.of(Gate.values())
                .anyMatch(other -> other != gate && atGate(other).first() != null);
    if (mayCome) {
      return ClaimAnswer.none(NextClaim.Reason.WAITING, firstExpiry, false);
    }
    NextClaim.Reason reason =
        any(Index.IN_REVIEW)
            ? NextClaim.Reason.NO_MATCH
            : any(Index.UNFINISHED) ? NextClaim.Reason.STUCK : NextClaim.Reason.DONE;
    return ClaimAnswer.none(reason, null, true);
  }

  private Scan<TaskRecord> atGate(Gate gate) {
    return ledger.storedTasks(Index.AT_GATE.under(Wire.word(gate)));
  }

  /** The partitions of a queue that fit this request. */
  private List<QueuePartition> partitions(Index queue, WorkRequest request) {
    List<String> parts =
        request.agentId() == null
            ? List.of(queue.prefix())
            : List.of(queue.reservedFor(null), queue.reservedFor(request.agentId()));
    List<QueuePartition> fitting = new ArrayList<>();
    for (String part : parts) {
      for (QueuePartition partition :
          partitions.computeIfAbsent(part, unused -> QueuePartition.in(ledger, queue, part))) {
        if (request.fits(partition.head())) {
          fitting.add(partition);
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
      List<TaskRecord> holders = new ArrayList<>();
      for (TaskRecord task : ledger.leased()) {
        if (task.status() == Status.CLAIMED) {
          holders.add(task);
        }
      }
      if (any(Index.IN_REVIEW)) {
        ledger.storedTasks(Index.TO_LAND.prefix()).forEach(holders::add);
      }
      pathClaims = new PathClaims(holders);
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
