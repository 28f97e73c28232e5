package dev.agentlaunchpad.board.runner.internal.attempt;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.agent.AgentRun;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import dev.agentlaunchpad.board.runner.internal.lease.Settlement;
import dev.agentlaunchpad.board.runner.internal.lease.TaskHistory;
import dev.agentlaunchpad.board.runner.internal.lease.WorkFinder;
import dev.agentlaunchpad.board.runner.internal.log.Logs;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/**
 * All that follows an agent's run: its work is saved, put to the hooks and offered to the board.
 */
final class Submitter {
  private final Board board;
  private final RunSettings settings;
  private final Target target;
  private final WorkSaver saver;
  private final CommitHooks hooks;
  private final Settlement settlement;
  private final SharedWork shared;
  private final WorkFinder finder;
  private final Notices notices;

  @Inject
  Submitter(
      Board board,
      RunSettings settings,
      Target target,
      WorkSaver saver,
      CommitHooks hooks,
      Settlement settlement,
      SharedWork shared,
      WorkFinder finder,
      Notices notices) {
    this.shared = shared;
    this.finder = finder;
    this.board = board;
    this.settings = settings;
    this.target = target;
    this.saver = saver;
    this.hooks = hooks;
    this.settlement = settlement;
    this.notices = notices;
  }

  Notice.Kind finish(
      Workspace workspace,
      HeldLease lease,
      Attempt attempt,
      StartingPoint start,
      AgentRun run,
      Usage usage,
      Logs.Log log)
      throws IOException, InterruptedException {
    Task task = lease.task();
    boolean hasHandedIn = lease.look() == HeldLease.Standing.HANDED_IN;
    Task own = hasHandedIn ? saver.ownHandIn(workspace, attempt) : null;
    boolean isDone = run.ending() == AgentRun.Ending.SUCCEEDED && run.result().question() == null;
    String summary =
        own == null
            ? run.summary()
            : requireNonNullElse(requireNonNull(own.submission()).summary(), "");
    SavedWork.Label label =
        own != null
            ? SavedWork.Label.of(own)
            : SavedWork.Label.of(task.id(), run.commitMessage(task), isDone, null);

    WorkSaver.Saved saved;
    String remark = "";
    try {
      saved = saver.save(workspace, attempt, start, label, summary, run.result().alreadyDone());
      remark = saved.remark();
    } catch (Git.Failure e) {
      // A task that was stopped cannot fail, so only this says where its files are.
      remark = String.valueOf(e.getMessage());
      if (lease.look() != HeldLease.Standing.HELD) {
        lease.say(Notice.Kind.WARNING, task.id() + ": " + remark);
      }
      throw e;
    } finally {
      settlement.record(lease, run, usage, (run.explanation() + "\n" + remark).strip());
    }

    String objection = own != null ? saver.objection(workspace, own, saved) : null;
    Conflicts conflicts = saved.change().conflicts();
    objection = objection == null && !conflicts.isEmpty() ? conflicts.objection() : objection;
    // The work is safe, and a hook that is cut short must not pass for more of it.
    StartingPoint.clear(workspace.slot());

    boolean isOffered = own != null || (isDone && lease.standing() == HeldLease.Standing.HELD);
    if (isOffered && objection == null && saved.commit() != null) {
      CommitHooks.Result hooked =
          hooks.run(
              workspace, saved.reader(), saved.change(), saved.branch(), label.message(), log);
      if (hooked != null) {
        objection = hooked.refusal();
        saved = saver.amend(workspace, attempt, start, saved, hooked);
      }
      if (own == null && objection == null && !saved.reader().mixed.isEmpty()) {
        askForReview(lease, saved.reader().mixed);
      }
    }
    if (own != null && objection != null) {
      saver.reject(workspace, own, objection);
    } else if (hasHandedIn
        && saved.commit() != null
        && board.status(task.id()).status() == Status.SUBMITTED) {
      lease.say(
          Notice.Kind.WARNING,
          task.id()
              + " was handed in without a commit, so its changes have not landed. They are on "
              + saved.branch()
              + ".");
    }
    shared.push(workspace.git(), attempt.key());
    Optional.ofNullable(saved.commit()).ifPresent(finder::noteCommit);
    Attempt.clear(workspace.slot());
    return settlement.attempt(lease, run, new Offer(lease, run, saved, objection));
  }

  private void askForReview(HeldLease lease, Set<String> mixed) throws InterruptedException {
    String id = lease.task().id();
    String why =
        "needs a review, as it may hold what the setup wrote in " + Notices.some(mixed) + ".";
    lease.retrying(worker -> worker.comment(id, "This work " + why));
    lease.retrying(worker -> worker.addGates(id, settings.reviewGates(), null));
    notices.say(Notice.Kind.WARNING, lease.agentId(), id, id + " " + why);
  }

  /** What an attempt has to show. */
  private final class Offer implements Settlement.Work {
    private final HeldLease lease;
    private final AgentRun run;
    private final WorkSaver.Saved saved;
    private final @Nullable String objection;

    Offer(HeldLease lease, AgentRun run, WorkSaver.Saved saved, @Nullable String objection) {
      this.lease = lease;
      this.run = run;
      this.saved = saved;
      this.objection = objection;
    }

    @Override
    public @Nullable String outdated() throws InterruptedException {
      TaskHistory history = lease.retrying(worker -> TaskHistory.of(board, lease.task().id()));
      return history.hasUnseenComment(/* knowsOnlyItsPrompt= */ true)
          ? TaskHistory.UNSEEN_COMMENT
          : null;
    }

    @Override
    public Completion get() {
      if (objection != null) {
        throw new BoardException(ErrorCode.CONFLICT, objection);
      }
      return run.completion(saved.commit());
    }

    @Override
    public String explain(BoardException refusal) {
      String message = String.valueOf(refusal.getMessage());
      if (saved.commit() != null || objection != null) {
        return message;
      }
      // The board's advice to name a commit is of no use to a program that does not commit.
      boolean lacksCommit =
          refusal.code() == ErrorCode.INVALID_INPUT
              && !run.result().alreadyDone()
              && !lease.task().spec().noCode();
      return ("The work is no different from "
              + target.branch()
              + ". "
              + (lacksCommit
                  ? "Change something, or say already_done if earlier work has covered the task."
                  : message)
              + " "
              + saved.remark())
          .strip();
    }
  }
}
