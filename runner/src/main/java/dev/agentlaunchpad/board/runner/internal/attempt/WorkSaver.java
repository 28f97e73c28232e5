package dev.agentlaunchpad.board.runner.internal.attempt;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.Verdict;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** Takes an attempt's work from its workspace to the task's branch. Safe to repeat after a kill. */
final class WorkSaver {
  private final Board board;
  private final Repository repository;
  private final Target target;
  private final Notices notices;

  /**
   * What was saved.
   *
   * @param commit null if the work changes nothing
   * @param remark what a person should know of it; empty if nothing
   */
  record Saved(
      WorkReader reader,
      SavedWork.Label label,
      Change change,
      @Nullable String commit,
      String branch,
      String remark) {}

  @Inject
  WorkSaver(Board board, Repository repository, Target target, Notices notices) {
    this.board = board;
    this.repository = repository;
    this.target = target;
    this.notices = notices;
  }

  /** If git cannot take the files, they are moved to a safe place, which the failure names. */
  Saved save(
      Workspace workspace,
      Attempt attempt,
      @Nullable StartingPoint known,
      SavedWork.Label label,
      String summary,
      boolean isAlreadyDone)
      throws IOException {
    Saved saved;
    try {
      StartingPoint start = known != null ? known : requireNonNull(StartingPoint.in(workspace));
      TaskBranch.removeStaleLocks(repository, attempt);
      TaskBranch branch = TaskBranch.read(workspace.git(), target, attempt);
      WorkReader reader = new WorkReader(workspace, start);
      Change read = reader.read(branch, isAlreadyDone);
      Conflicts left = read.conflicts().leftIn(workspace.git(), read.tree(), summary);
      Change change = new Change(read.base(), read.tree(), left, read.editors());
      String remark = LeftOutFiles.keep(workspace, attempt, reader);
      String commit = branch.save(change, label, start.branchHead(), reader.ignored);
      // A build leaves the same folder in every attempt.
      if (!reader.stranded.isEmpty()
          || (!remark.isEmpty() && notices.isNew(reader.ignored.toString()))) {
        notices.say(
            Notice.Kind.WARNING,
            workspace.agentId(),
            attempt.taskId(),
            attempt.taskId() + ": " + remark);
      }
      saved = new Saved(reader, label, change, commit, branch.name(), remark);
    } catch (IOException e) {
      String place =
          Files.exists(workspace.folder())
              ? " Its files are in " + workspace.moveToKept() + "."
              : "";
      StartingPoint.clear(workspace.slot());
      throw new Git.Failure("The work could not be committed (" + e.getMessage() + ")." + place);
    }
    return saved;
  }

  /** Saves it again, as hooks have left it. */
  Saved amend(
      Workspace workspace,
      Attempt attempt,
      StartingPoint start,
      Saved saved,
      CommitHooks.Result hooked)
      throws IOException {
    Change change = saved.change().withTree(hooked.tree());
    SavedWork.Label label =
        new SavedWork.Label(
            attempt.taskId(),
            hooked.message(),
            hooked.refusal() == null,
            saved.label().standsFor());
    String commit =
        TaskBranch.read(workspace.git(), target, attempt)
            .save(change, label, start.branchHead(), saved.reader().ignored);
    return new Saved(saved.reader(), label, change, commit, saved.branch(), saved.remark());
  }

  /** What the program has handed in by itself, if that is at a gate which nobody holds. */
  @Nullable Task ownHandIn(Workspace workspace, Attempt attempt) {
    TaskFilter own = TaskFilter.builder().agentId(workspace.agentId()).unfinished(true).build();
    return board.queries().outlines(own).stream()
        .filter(task -> task.id().equals(attempt.taskId()))
        .filter(task -> task.gate() != null && task.lease() == null)
        .map(task -> board.status(task.id()))
        .filter(task -> task.gate() != null)
        .filter(task -> requireNonNull(task.submission()).agentId().equals(workspace.agentId()))
        .findFirst()
        .orElse(null);
  }

  /** Why a program's own hand-in is not all of its work, or not fit to land; null if it is. */
  @Nullable String objection(Workspace workspace, Task handedIn, Saved saved) throws IOException {
    Submission work = requireNonNull(handedIn.submission());
    Git git = workspace.git();
    Commit named = work.commitHash() == null ? null : Commit.find(git, work.commitHash());
    boolean isAll =
        named == null
            ? work.commitHash() == null && saved.change().isEmpty()
            : saved.reader().withoutSetup(named.tree()).equals(saved.change().tree());
    if (!isAll) {
      return "The hand-in left uncommitted changes, or named another commit than the workspace's. All is saved on the task's branch; hand that in.";
    }
    return saved.change().conflicts().isEmpty() ? null : saved.change().conflicts().objection();
  }

  void reject(Workspace workspace, Task handedIn, String objection) {
    Verdict verdict =
        Verdict.reject(requireNonNull(handedIn.gate()), objection)
            .expecting(requireNonNull(handedIn.submission()).submittedAt());
    Task after = board.planner(workspace.agentId()).judge(handedIn.id(), verdict).task();
    notices.tell(Notice.Kind.REJECTED, workspace.agentId(), after, objection);
  }
}
