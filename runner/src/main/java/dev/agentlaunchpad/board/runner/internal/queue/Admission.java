package dev.agentlaunchpad.board.runner.internal.queue;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Verdict;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.attempt.Change;
import dev.agentlaunchpad.board.runner.internal.attempt.SavedWork;
import dev.agentlaunchpad.board.runner.internal.attempt.TaskBranch;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.FileChange;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Trees;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import dev.agentlaunchpad.board.runner.internal.lease.TaskHistory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.inject.Inject;

/**
 * What every gate does first. Work is judged there, and not at the hand-in, so that the same rules
 * hold for that of other agents and runners.
 */
final class Admission {
  /** What is to be done with handed-in work. */
  sealed interface Result {}

  /**
   * Work that may go on through this gate.
   *
   * @param change the work, made to the target's tip
   * @param suspect the files that only a person can let through
   */
  record Candidate(
      TaskBranch branch, Commit handIn, Change change, List<FileChange> files, List<String> suspect)
      implements Result {}

  /** The target has it already, as after a kill between a landing and its verdict. */
  record Landed(TaskBranch branch, String commit) implements Result {}

  record Refused(Verdict verdict) implements Result {}

  /** It has gone back to an earlier gate, which has ended the lease. */
  record SentToReview() implements Result {}

  private final Board board;
  private final RunSettings settings;
  private final Target target;
  private final Screening screening;
  private final Protection protection;

  @Inject
  Admission(
      Board board,
      RunSettings settings,
      Target target,
      Screening screening,
      Protection protection) {
    this.board = board;
    this.settings = settings;
    this.target = target;
    this.screening = screening;
    this.protection = protection;
  }

  Result admit(Git git, HeldLease lease, TaskBranch branch)
      throws IOException, InterruptedException {
    Task task = lease.task();
    Gate gate = requireNonNull(lease.gate());
    Submission work = requireNonNull(task.submission());
    String id = requireNonNull(work.commitHash());
    Commit tip = branch.targetTip();
    TaskHistory history = lease.retrying(worker -> TaskHistory.of(board, task.id()));
    SavedWork saved = branch.saved();
    Commit handIn =
        saved != null && saved.commit().id().equals(id) ? saved.commit() : Commit.find(git, id);
    Change change = handIn == null ? null : branch.handedIn(work, handIn, tip);
    Commit landing =
        branch.isSavedFor(work) && !history.hasTriedToLand()
            ? null
            : Target.landing(git, change == null ? null : change.base().id(), tip, id);
    if (landing != null) {
      return new Landed(branch, landing.id());
    }
    if (handIn == null) {
      return new Refused(Verdict.reject(gate, "Its commit " + id + " is gone.").atNoCost());
    }
    if (change == null) {
      return refuse(gate, "The commit has no history in common with " + target.branch() + ".");
    }
    if (history.hasUnseenComment(branch.isSavedFor(work))) {
      return new Refused(Verdict.reject(gate, TaskHistory.UNSEEN_COMMENT).atNoCost());
    }
    change = change.onto(git, tip);
    if (!change.conflicts().isEmpty()) {
      String paths = Notices.some(change.conflicts().files().keySet());
      return refuse(gate, "It conflicts with " + target.branch() + " in: " + paths);
    }
    if (change.isEmpty()) {
      return refuse(
          gate, "It is no new work: merging it changes nothing on " + target.branch() + ".");
    }

    List<FileChange> files = Trees.diff(git, tip.tree(), change.tree());
    List<String> suspect = screening.of(git, change, files);
    String objection =
        "It adds "
            + Notices.some(suspect)
            + ". Take that out, or have git ignore it. If it is meant, hand it in again, and a person will decide.";
    if (!suspect.isEmpty() && !history.has(EventType.REJECTED, objection)) {
      return refuse(gate, objection);
    }
    List<String> reasons = new ArrayList<>(suspect);
    reasons.addAll(protection.of(git, change, files));
    return !reasons.isEmpty() && sendToReview(lease, history, reasons)
        ? new SentToReview()
        : new Candidate(branch, handIn, change, files, suspect);
  }

  /** Whether a person has committed to the branch or commented since it was admitted. */
  boolean isOutdated(HeldLease lease, Candidate candidate, TaskBranch now)
      throws InterruptedException {
    Task task = lease.task();
    TaskBranch branch = candidate.branch();
    return !Objects.equals(branch.head(), now.head())
        || lease
            .retrying(worker -> TaskHistory.of(board, task.id()))
            .hasUnseenComment(branch.isSavedFor(requireNonNull(task.submission())));
  }

  /** Tells whether that has ended the lease. */
  private boolean sendToReview(HeldLease lease, TaskHistory history, List<String> reasons)
      throws InterruptedException {
    String id = lease.task().id();
    String why = "needs a review, as it changes " + Notices.some(reasons) + ".";
    if (!history.has(EventType.COMMENTED, "This work " + why)) {
      lease.retrying(worker -> worker.comment(id, "This work " + why));
    }
    if (lease.task().gates().contains(Gate.REVIEW)) {
      return false;
    }
    boolean hasEnded =
        lease.retrying(worker -> worker.addGates(id, settings.reviewGates(), null)).lease() == null;
    lease.say(hasEnded ? Notice.Kind.RELEASED : Notice.Kind.WARNING, id + " " + why);
    return hasEnded;
  }

  private static Result refuse(Gate gate, String note) {
    return new Refused(Verdict.reject(gate, note));
  }
}
