package dev.agentlaunchpad.board.runner.internal.queue;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Verdict;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.attempt.Change;
import dev.agentlaunchpad.board.runner.internal.attempt.SavedWork;
import dev.agentlaunchpad.board.runner.internal.attempt.TaskBranch;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.FileChange;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Trees;
import dev.agentlaunchpad.board.runner.internal.lease.TaskHistory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.inject.Inject;

/**
 * What every gate does first, and which changes nothing. Work is judged there, and not at the
 * hand-in, so that the same rules hold for that of other agents and runners.
 */
final class Admission {
  /** What is to be done with handed-in work. */
  sealed interface Result {}

  /**
   * Work that may go on through this gate.
   *
   * @param change the work, made to the commit that it is to follow
   * @param suspect the files that only a person can let through
   * @param forReview all the files for which it needs the review that it has
   */
  record Candidate(
      TaskBranch branch,
      Commit handIn,
      Change change,
      List<FileChange> files,
      List<String> suspect,
      List<String> forReview)
      implements Result {}

  /** The target has it already, as after a kill between a landing and its verdict. */
  record Landed(TaskBranch branch, String commit) implements Result {}

  record Refused(Verdict verdict, Set<String> conflicts) implements Result {}

  /** These files need a review, which the task does not have yet. */
  record NeedsReview(List<String> files) implements Result {}

  private final Board board;
  private final Target target;
  private final Screening screening;
  private final Protection protection;

  @Inject
  Admission(Board board, Target target, Screening screening, Protection protection) {
    this.board = board;
    this.target = target;
    this.screening = screening;
    this.protection = protection;
  }

  /** Judges work as it would be on a commit: the target's tip, or one that is to land before it. */
  Result admit(Git git, Task task, TaskBranch branch, Commit onto) throws IOException {
    Gate gate = requireNonNull(task.gate());
    Submission work = requireNonNull(task.submission());
    String id = requireNonNull(work.commitHash());
    Commit tip = branch.targetTip();
    TaskHistory history = TaskHistory.of(board, task.id());
    SavedWork saved = branch.saved();
    Commit handIn =
        saved != null && branch.isSavedFor(work) ? saved.commit() : Commit.find(git, id);
    Change change = handIn == null ? null : branch.handedIn(work, handIn, tip);
    Commit landing =
        branch.isSavedFor(work) && !history.hasTriedToLand()
            ? null
            : Target.landing(git, change == null ? null : change.base().id(), tip, id);
    if (landing != null) {
      return new Landed(branch, landing.id());
    }
    if (handIn == null) {
      return refuse(Verdict.reject(gate, "Its commit " + id + " is gone.").atNoCost());
    }
    if (change == null) {
      return refuse(
          Verdict.reject(
              gate, "The commit has no history in common with " + target.branch() + "."));
    }
    if (history.hasUnseenComment(branch.isSavedFor(work))) {
      return refuse(Verdict.reject(gate, TaskHistory.UNSEEN_COMMENT).atNoCost());
    }
    change = change.onto(git, onto);
    Set<String> conflicts = change.conflicts().files().keySet();
    if (!conflicts.isEmpty()) {
      String note = "It conflicts with " + target.branch() + " in: " + Notices.some(conflicts);
      return new Refused(Verdict.reject(gate, note).atNoCost(), conflicts);
    }
    if (change.isEmpty()) {
      String note = "It is no new work: merging it changes nothing on " + target.branch() + ".";
      return refuse(Verdict.reject(gate, note));
    }

    List<FileChange> files = Trees.diff(git, onto.tree(), change.tree());
    List<String> suspect = screening.of(git, change, files);
    String objection =
        "It adds "
            + Notices.some(suspect)
            + ". Take that out, or have git ignore it. If it is meant, hand it in again, and a person will decide.";
    if (!suspect.isEmpty() && !history.has(EventType.REJECTED, objection)) {
      return refuse(Verdict.reject(gate, objection));
    }
    List<String> forReview = new ArrayList<>(suspect);
    forReview.addAll(protection.of(git, change, files));
    return forReview.isEmpty() || task.gates().contains(Gate.REVIEW)
        ? new Candidate(branch, handIn, change, files, suspect, forReview)
        : new NeedsReview(forReview);
  }

  /** Whether a person has committed to the branch or commented since it was admitted. */
  boolean isOutdated(Task task, Candidate candidate, TaskBranch now) {
    return !Objects.equals(candidate.branch().head(), now.head())
        || TaskHistory.of(board, task.id())
            .hasUnseenComment(candidate.branch().isSavedFor(requireNonNull(task.submission())));
  }

  private static Result refuse(Verdict verdict) {
    return new Refused(verdict, Set.of());
  }
}
