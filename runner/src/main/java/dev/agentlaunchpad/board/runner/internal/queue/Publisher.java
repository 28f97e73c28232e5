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
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.lease.CircuitBreaker;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import dev.agentlaunchpad.board.runner.internal.lease.Settlement;
import dev.agentlaunchpad.board.runner.internal.lease.TaskHistory;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/**
 * Gives the verdicts on what the queue has found. Work is leased only for that moment, so a person
 * can reject or cancel it until then.
 */
final class Publisher {

  private final Board board;
  private final RunSettings settings;
  private final Target target;

  private final ConflictHolds holds;
  private final HeldLease.Factory leases;
  private final Settlement settlement;
  private final CircuitBreaker breaker;

  @Inject
  Publisher(
      Board board,
      RunSettings settings,
      Target target,
      ConflictHolds holds,
      HeldLease.Factory leases,
      Settlement settlement,
      CircuitBreaker breaker) {
    this.board = board;
    this.settings = settings;
    this.target = target;

    this.holds = holds;
    this.leases = leases;
    this.settlement = settlement;
    this.breaker = breaker;
  }

  /** Passes checked work on to its review. */
  void passCheck(Workspace workspace, Task task, Admission.Candidate candidate)
      throws InterruptedException {
    try (HeldLease lease = lease(workspace.agentId(), task)) {
      if (lease != null) {
        explainReview(lease, candidate.forReview());
        settlement.judge(lease, checkPasses());
      }
    }
  }

  /** Ends the turn of work that is no candidate. */
  void settle(Workspace workspace, Task task, Admission.Result result)
      throws IOException, InterruptedException {
    try (HeldLease lease = lease(workspace.agentId(), task)) {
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

  void passLanded(HeldLease lease, TaskBranch branch, String commit, String more)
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
  @Nullable HeldLease lease(String agentId, Task task) {
    Worker worker = board.worker(agentId);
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
