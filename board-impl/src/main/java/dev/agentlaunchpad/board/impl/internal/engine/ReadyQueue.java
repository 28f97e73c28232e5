package dev.agentlaunchpad.board.impl.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.impl.internal.model.Keys;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.rules.Claimant;
import dev.agentlaunchpad.board.impl.internal.rules.PathClaims;
import dev.agentlaunchpad.board.impl.internal.rules.Readiness;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds ready tasks without scanning the board. Open tasks are indexed best first in lanes, one for
 * each pair of assignee and capabilities, so a search looks only at the head of each lane.
 */
final class ReadyQueue {
  private final Ledger ledger;
  private @Nullable List<TaskRecord> lapsed;
  private @Nullable Instant firstRetry;
  private @Nullable PathClaims pathClaims;

  /** Whom a search is for. */
  record Seeker(Claimant claimant, List<String> capabilities) {
    boolean fits(TaskRecord task) {
      return claimant.fits(task, capabilities);
    }
  }

  ReadyQueue(Ledger ledger) {
    this.ledger = ledger;
  }

  /** Every ready task, in no particular order. */
  List<TaskRecord> all() {
    List<TaskRecord> ready = new ArrayList<>();
    for (Iterable<TaskRecord> tasks : List.of(ledger.storedTasks(Keys.READY), lapsed())) {
      for (TaskRecord task : tasks) {
        if (Readiness.isReady(task, ledger.now())) {
          ready.add(task);
        }
      }
    }
    return ready;
  }

  /** The best task that this seeker, or with null anyone, could claim and that is wanted. */
  @Nullable TaskRecord best(@Nullable Seeker seeker, Predicate<TaskRecord> wanted) {
    List<TaskRecord> heads = heads(Keys.READY, seeker, task -> isFree(task) && wanted.test(task));
    for (TaskRecord task : lapsed()) {
      if ((seeker == null || seeker.fits(task)) && isFree(task) && wanted.test(task)) {
        heads.add(task);
      }
    }
    return heads.isEmpty() ? null : Collections.min(heads, Readiness.ORDER);
  }

  /** A leased task that may touch this one's files. */
  @Nullable TaskRecord pathRival(TaskRecord task) {
    return task.spec().paths().isEmpty() ? null : pathClaims().rivalOf(task);
  }

  /** Why {@link #best} found nothing for this seeker. */
  NextClaim nothingFor(Seeker seeker) {
    TaskRecord leased = ledger.leased().first();
    if (leased != null) {
      noteRetry(requireNonNull(leased.lease()).expiresAt());
    }
    if (firstRetry != null || any(Keys.IN_REVIEW)) {
      return Offer.none(NextClaim.Reason.WAITING, firstRetry, false);
    }
    if (any(Keys.READY)
        || lapsed().stream()
            .anyMatch(task -> task.status() == Status.OPEN && task.waitsFor() == null)) {
      return Offer.none(
          NextClaim.Reason.NO_MATCH, null, heads(Keys.WAITING, seeker, task -> true).isEmpty());
    }
    boolean left = any(Keys.WAITING) || any(Keys.HALTED) || !lapsed().isEmpty();
    return Offer.none(left ? NextClaim.Reason.STUCK : NextClaim.Reason.DONE, null, true);
  }

  /** The first accepted task of each lane that fits. */
  private List<TaskRecord> heads(
      String queue, @Nullable Seeker seeker, Predicate<TaskRecord> accepted) {
    List<TaskRecord> heads = new ArrayList<>();
    List<String> parts =
        seeker == null
            ? List.of(queue)
            : List.of(
                Keys.reservedFor(queue, null),
                Keys.reservedFor(queue, seeker.claimant().agentId()));
    for (String part : parts) {
      Scan<TaskRecord> scan = ledger.storedTasks(part);
      for (Iterator<TaskRecord> tasks = scan.iterator(); tasks.hasNext(); ) {
        TaskRecord task = tasks.next();
        boolean fits = seeker == null || seeker.fits(task);
        if (fits && !accepted.test(task)) {
          continue;
        }
        if (fits) {
          heads.add(task);
        }
        tasks = scan.from(Keys.end(Keys.lane(queue, task))).iterator();
      }
    }
    return heads;
  }

  private boolean isFree(TaskRecord task) {
    Instant retryAt = Readiness.retryAt(task, ledger.now());
    if (retryAt != null) {
      noteRetry(retryAt);
    }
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

  private void noteRetry(Instant time) {
    if (firstRetry == null || time.isBefore(firstRetry)) {
      firstRetry = time;
    }
  }

  private boolean any(String indexPrefix) {
    return ledger.storedTasks(indexPrefix).first() != null;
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
