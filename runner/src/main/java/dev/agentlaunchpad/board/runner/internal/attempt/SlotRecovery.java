package dev.agentlaunchpad.board.runner.internal.attempt;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.destination.FastForward;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.git.CommitMessage;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import java.time.Duration;
import javax.inject.Inject;

/** Puts a workspace in order after its work was cut short. Every step is safe to repeat. */
public final class SlotRecovery {
  private static final TaskFilter HELD = TaskFilter.builder().unfinished(true).build();

  private final Board board;
  private final Target target;
  private final WorkSaver saver;
  private final SharedWork shared;
  private final Notices notices;

  @Inject
  SlotRecovery(Board board, Target target, WorkSaver saver, SharedWork shared, Notices notices) {
    this.board = board;
    this.target = target;
    this.saver = saver;
    this.shared = shared;
    this.notices = notices;
  }

  /** Stops its program, saves its files, and releases its lease at no cost with this note. */
  public void recover(Workspace workspace, String note) throws IOException, InterruptedException {
    workspace.slot().stopLeftovers();
    FastForward.repair(workspace);
    Attempt attempt = Attempt.in(workspace.slot().folder());
    boolean hasStarted = StartingPoint.isIn(workspace.slot());
    if (attempt != null) {
      putAway(workspace, attempt, hasStarted);
      Attempt.clear(workspace.slot());
    }
    for (Task task : board.queries().outlines(HELD)) {
      Lease lease = task.lease();
      if (lease != null && workspace.holds(lease)) {
        String agentId = lease.agentId();
        if (hasStarted) {
          // What it cost is unknown, and must not pass for nothing.
          board.worker(agentId).recordRun(task.id(), null, Duration.ZERO, Usage.UNKNOWN, note);
        }
        Task released = board.worker(agentId).release(task.id(), note);
        notices.tell(Notice.Kind.RELEASED, agentId, released, note);
      }
    }
  }

  private void putAway(Workspace workspace, Attempt attempt, boolean hasStarted)
      throws IOException {
    try {
      if (!hasStarted) {
        TaskBranch.read(workspace.git(), target, attempt).unpinStart();
        // The kill may have come between the save and its push.
        shared.push(workspace.git(), attempt.key());
        return;
      }
      Task handedIn = saver.ownHandIn(workspace, attempt);
      String summary = handedIn == null ? null : requireNonNull(handedIn.submission()).summary();
      SavedWork.Label label =
          handedIn != null
              ? SavedWork.Label.of(handedIn)
              : SavedWork.Label.of(
                  attempt.taskId(), CommitMessage.of(attempt.title(), null), false, null);
      WorkSaver.Saved saved =
          saver.save(
              workspace,
              attempt,
              null,
              label,
              requireNonNullElse(summary, ""),
              /* isAlreadyDone= */ false);

      shared.push(workspace.git(), attempt.key());
      String objection = handedIn == null ? null : saver.objection(workspace, handedIn, saved);
      if (handedIn != null && objection != null) {
        saver.reject(workspace, handedIn, objection);
      }
    } catch (Git.Failure e) {
      notices.warnOnce(String.valueOf(e.getMessage()));
    }
  }
}
