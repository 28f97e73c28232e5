package dev.agentlaunchpad.board.runner.internal.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.Verdict;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.Names;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.git.Conflicts;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.git.TaskBranch;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** Puts a workspace in order after its work was cut short. Every step is safe to repeat. */
final class SlotRecovery {
  private final Board board;
  private final Repository repository;
  private final Notices notices;

  @Inject
  SlotRecovery(Board board, Repository repository, Notices notices) {
    this.board = board;
    this.repository = repository;
    this.notices = notices;
  }

  /** Stops its program, saves its files, and releases its lease at no cost with this note. */
  void recover(Workspace workspace, String note) throws IOException, InterruptedException {
    workspace.slot().stopLeftovers();
    workspace.worktree().unjam();
    Attempt attempt = Attempt.in(workspace.slot().folder());
    if (attempt != null) {
      putAway(workspace, attempt);
      Attempt.clear(workspace.slot());
    }
    String agentId = workspace.agentId();
    for (Task task : involving(agentId)) {
      Lease lease = task.lease();
      if (lease != null && lease.agentId().equals(agentId)) {
        if (attempt != null && attempt.hasStarted()) {
          // What it cost is unknown, and must not pass for nothing.
          board.worker(agentId).recordRun(task.id(), null, Duration.ZERO, Usage.UNKNOWN, note);
        }
        board.worker(agentId).release(task.id(), note);
        notices.say(
            Notice.Kind.RELEASED, agentId, task.id(), "Released " + task.id() + ". " + note);
      }
    }
  }

  /**
   * Rejects what the program has handed in by itself, unless that is all its work and free of
   * conflicts.
   */
  void checkOwnHandIn(Workspace workspace, Attempt attempt, TaskBranch.Saved saved)
      throws IOException {
    for (Task outline : involving(workspace.agentId())) {
      if (!outline.id().equals(attempt.taskId())
          || outline.gate() == null
          || outline.lease() != null) {
        continue;
      }
      Submission work = requireNonNull(board.status(outline.id()).submission());
      String objection =
          work.agentId().equals(workspace.agentId())
              ? objection(workspace, attempt, work, saved)
              : null;
      if (objection != null) {
        board
            .planner(workspace.agentId())
            .judge(
                outline.id(),
                Verdict.reject(outline.gate(), objection).expecting(work.submittedAt()));
        notices.say(
            Notice.Kind.REJECTED,
            workspace.agentId(),
            outline.id(),
            "Rejected " + outline.id() + ". " + Notices.gist(objection));
      }
    }
  }

  private void putAway(Workspace workspace, Attempt attempt) throws IOException {
    TaskBranch branch = branch(workspace, attempt);
    try {
      if (attempt.hasStarted()) {
        checkOwnHandIn(
            workspace,
            attempt,
            branch.save("Unfinished: " + Names.oneLine(attempt.title()), attempt.notWork()));
      } else {
        branch.abandon();
      }
    } catch (Git.Failure e) {
      notices.warnOnce(String.valueOf(e.getMessage()));
    }
  }

  private @Nullable String objection(
      Workspace workspace, Attempt attempt, Submission work, TaskBranch.Saved saved)
      throws IOException {
    TaskBranch branch = branch(workspace, attempt);
    String commit = work.commitHash();
    if (commit == null ? saved.isNew() : !branch.hasTree(commit, saved.tree())) {
      return "The hand-in left uncommitted changes, or named another commit than the worktree's. All is saved on the task's branch; hand that in.";
    }
    List<String> conflicts = branch.conflicts().unresolved(requireNonNullElse(work.summary(), ""));
    return conflicts.isEmpty() ? null : Conflicts.objection(conflicts);
  }

  private TaskBranch branch(Workspace workspace, Attempt attempt) {
    return new TaskBranch(repository, workspace.worktree(), attempt.branch());
  }

  private List<Task> involving(String agentId) {
    return board.queries().outlines(TaskFilter.builder().agentId(agentId).unfinished(true).build());
  }
}
