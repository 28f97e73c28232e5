package dev.agentlaunchpad.board.runner.internal.queue;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Verdict;
import dev.agentlaunchpad.board.Worker;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.attempt.TaskBranch;
import dev.agentlaunchpad.board.runner.internal.destination.Destination;
import dev.agentlaunchpad.board.runner.internal.destination.PublishResult;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.FileChange;
import dev.agentlaunchpad.board.runner.internal.git.Ref;
import dev.agentlaunchpad.board.runner.internal.lease.CircuitBreaker;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import dev.agentlaunchpad.board.runner.internal.lease.Settlement;
import dev.agentlaunchpad.board.runner.internal.lease.TaskHistory;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/**
 * Acts on what the queue has found: moves the target, and gives the verdicts. Work is leased only
 * for that moment, so a person can reject or cancel it until then.
 */
final class Publisher {
  /** A lock that one of the person's commands holds is gone by then. */
  private static final List<Long> RETRY_MILLIS = List.of(20L, 80L, 400L);

  private final Board board;
  private final RunSettings settings;
  private final Target target;
  private final Destination destination;
  private final Admission admission;
  private final ConflictHolds holds;
  private final HeldLease.Factory leases;
  private final Settlement settlement;
  private final CircuitBreaker breaker;

  @Inject
  Publisher(
      Board board,
      RunSettings settings,
      Target target,
      Destination destination,
      Admission admission,
      ConflictHolds holds,
      HeldLease.Factory leases,
      Settlement settlement,
      CircuitBreaker breaker) {
    this.board = board;
    this.settings = settings;
    this.target = target;
    this.destination = destination;
    this.admission = admission;
    this.holds = holds;
    this.leases = leases;
    this.settlement = settlement;
    this.breaker = breaker;
  }

  /** Lands a commit that has passed. It is stale if the target or the work has changed since. */
  PublishResult land(
      Workspace workspace, Task task, Admission.Candidate candidate, String commit, boolean isFlaky)
      throws IOException, InterruptedException {
    TaskBranch now = TaskBranch.read(workspace.git(), target, task);
    Commit from = candidate.change().base();
    if (!now.targetTip().id().equals(from.id()) || admission.isOutdated(task, candidate, now)) {
      return new PublishResult.Stale();
    }
    try (HeldLease lease = lease(workspace, task)) {
      if (lease == null) {
        return new PublishResult.Stale();
      }
      if (task.target() == null) {
        // After a kill, a runner for another branch must not land it a second time.
        lease.retrying(worker -> worker.addGates(task.id(), Set.of(), target.label()));
      }
      PublishResult result =
          holds.read().keepsFromLanding(task.id(), FileChange.paths(candidate.files()))
              ? new PublishResult.Stale()
              : publish(workspace, lease, now.target(), commit, candidate.files());
      if (result instanceof PublishResult.Moved) {
        List<String> editors = candidate.change().editors();
        String more =
            (isFlaky ? " Its check failed at first, and is flaky." : "")
                + (editors.isEmpty()
                    ? ""
                    : " It includes commits to its branch by " + Notices.some(editors) + ".");
        passLanded(lease, candidate.branch(), commit, more);
      } else {
        lease.release();
      }
      return result;
    }
  }

  /** Passes checked work on to its review. */
  void passCheck(Workspace workspace, Task task, Admission.Candidate candidate)
      throws InterruptedException {
    try (HeldLease lease = lease(workspace, task)) {
      if (lease != null) {
        explainReview(lease, candidate.forReview());
        settlement.judge(lease, checkPasses());
      }
    }
  }

  /** Ends the turn of work that is no candidate. */
  void settle(Workspace workspace, Task task, Admission.Result result)
      throws IOException, InterruptedException {
    try (HeldLease lease = lease(workspace, task)) {
      if (lease == null) {
        return;
      }
      if (result instanceof Admission.Refused refused) {
        refuse(lease, refused);
      } else if (result instanceof Admission.NeedsReview needs) {
        String why = explainReview(lease, needs.files());
        if (lease
                .retrying(worker -> worker.addGates(task.id(), settings.reviewGates(), null))
                .lease()
            != null) {
          lease.release();
        }
        lease.say(Notice.Kind.RELEASED, task.id() + " " + why);
      } else if (result instanceof Admission.Landed landed && task.gate() == Gate.LAND) {
        passLanded(lease, landed.branch(), landed.commit(), "");
      } else {
        settlement.judge(lease, checkPasses());
      }
    }
  }

  void refuse(HeldLease lease, Admission.Refused refused) throws InterruptedException {
    if (!refused.conflicts().isEmpty()) {
      holds.add(lease.task().id(), refused.conflicts());
    }
    Verdict verdict = refused.verdict();
    if (settlement.judge(lease, verdict) == Notice.Kind.REJECTED && verdict.isSetback()) {
      breaker.afterSetback(lease);
    }
  }

  /** Says on the task, once, which files its review is for. */
  String explainReview(HeldLease lease, List<String> files) throws InterruptedException {
    String id = lease.task().id();
    String why = "needs a review, as it changes " + Notices.some(files) + ".";
    if (!files.isEmpty()
        && !TaskHistory.of(board, id).has(EventType.COMMENTED, "This work " + why)) {
      lease.retrying(worker -> worker.comment(id, "This work " + why));
    }
    return why;
  }

  private PublishResult publish(
      Workspace workspace, HeldLease lease, Ref from, String commit, List<FileChange> files)
      throws IOException, InterruptedException {
    BooleanSupplier isLeased = () -> lease.look() == HeldLease.Standing.HELD;
    PublishResult result = destination.publish(workspace, from, commit, files, isLeased);
    for (long millis : RETRY_MILLIS) {
      if (result instanceof PublishResult.Blocked) {
        String lasting = destination.obstacle(workspace, files);
        if (lasting != null) {
          return new PublishResult.Blocked(lasting);
        }
        Thread.sleep(millis);
        result = destination.publish(workspace, from, commit, files, isLeased);
      }
    }
    return result;
  }

  private void passLanded(HeldLease lease, TaskBranch branch, String commit, String more)
      throws IOException, InterruptedException {
    if (!branch.hasMoreThan(commit)) {
      branch.delete();
    }
    String note =
        "It is %s on %s%s%s"
            .formatted(
                commit.substring(0, 7),
                target.branch(),
                settings.check() == null ? ", unchecked." : ".",
                more);
    settlement.judge(lease, Verdict.approve(Gate.LAND, note).landedAs(commit));
  }

  private Verdict checkPasses() {
    return Verdict.approve(Gate.CHECK, "The check passes with " + target.branch() + " merged in.");
  }

  /** Null if that hand-in is no longer free at its gate. */
  @Nullable HeldLease lease(Workspace workspace, Task task) {
    Worker worker = board.worker(workspace.agentId());
    Task taken;
    try {
      taken =
          requireNonNull(
              worker.take(task.id(), ClaimOptions.builder().gate(task.gate()).build()).task());
    } catch (BoardException e) {
      if (e.code() == ErrorCode.STORAGE_ERROR || e.code() == ErrorCode.LEASE_LIMIT) {
        throw e;
      }
      return null;
    }
    if (!QueueEntry.isSameHandIn(task, taken)
        || task.pullRequestStage() != taken.pullRequestStage()
        || (task.pullRequestStage() != null
            && !Objects.equals(task.pullRequestHead(), taken.pullRequestHead()))) {
      worker.release(task.id(), null);
      return null;
    }
    return leases.keep(taken);
  }
}
