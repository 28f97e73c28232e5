package dev.agentlaunchpad.board.runner.internal.queue;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.PullRequestStage;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.Spent;
import dev.agentlaunchpad.board.runner.internal.attempt.Change;
import dev.agentlaunchpad.board.runner.internal.attempt.SharedWork;
import dev.agentlaunchpad.board.runner.internal.attempt.TaskBranch;
import dev.agentlaunchpad.board.runner.internal.destination.PublishResult;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.forge.Forge;
import dev.agentlaunchpad.board.runner.internal.forge.ForgeException;
import dev.agentlaunchpad.board.runner.internal.forge.ForgeText;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequest;
import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import dev.agentlaunchpad.board.runner.internal.lease.TaskHistory;
import dev.agentlaunchpad.board.runner.internal.process.SecretMask;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import java.util.Set;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/**
 * Puts checked work into its task's pull request.
 *
 * <p>The branch is pushed, then the board is told so, and only then is the pull request opened. So
 * after a kill or a lost reply, either none exists, or the board says to look for one first.
 */
final class PullRequestPublisher {
  private final Board board;
  private final Target target;
  private final ForgeCalls forge;
  private final PullRequestBranches branches;
  private final Publisher publisher;
  private final Admission admission;
  private final SharedWork shared;
  private final SecretMask secrets;

  @Inject
  PullRequestPublisher(
      Board board,
      Target target,
      ForgeCalls forge,
      PullRequestBranches branches,
      Publisher publisher,
      Admission admission,
      SharedWork shared,
      SecretMask secrets) {
    this.board = board;
    this.target = target;
    this.forge = forge;
    this.branches = branches;
    this.publisher = publisher;
    this.admission = admission;
    this.shared = shared;
    this.secrets = secrets;
  }

  /** Pushes a commit that has passed. It is stale if the work or the branch has changed since. */
  PublishResult publish(
      Workspace workspace, Task task, Admission.Candidate candidate, String commit)
      throws IOException, InterruptedException {
    Git git = workspace.git();
    PullRequest last =
        forge.await(on -> on.find(branches.name(task), target.branch())).orElse(null);
    branches.fetch(git);
    TaskBranch now = TaskBranch.read(git, target, task);
    boolean isMerged = last != null && last.state() == PullRequest.State.MERGED;
    // A follow-up must hold only what the merge has left over.
    if (admission.isOutdated(task, candidate, now)
        || (isMerged && !now.targetTip().id().equals(candidate.change().base().id()))) {
      return new PublishResult.Stale();
    }
    try (HeldLease lease = publisher.lease(workspace.agentId(), task)) {
      if (lease == null) {
        return new PublishResult.Stale();
      }
      if (task.target() == null) {
        lease.retrying(worker -> worker.addGates(task.id(), Set.of(), target.label()));
      }
      if (last != null
          && last.state() == PullRequest.State.CLOSED
          && !TaskHistory.of(board, task.id())
              .has(EventType.BLOCKED, NextStep.closed(last.url()))) {
        publisher.refuse(lease, new Admission.Refused(NextStep.block(last.url()), Set.of()));
        return new PublishResult.Pending();
      }
      Commit head = branches.head(git, task);
      boolean keepsCommits = last != null && !isMerged;
      String pushed =
          keepsCommits && head != null && takesInEdits(git, lease, candidate, head)
              ? null
              : branches.push(git, task, commit, head, keepsCommits);
      if (pushed != null && last != null && last.state() == PullRequest.State.OPEN) {
        report(
            lease,
            last.url(),
            pushed,
            PullRequestStage.OPEN,
            "Its pull request was updated: " + last.url());
        String body = body(task);
        try {
          forge.attempt(on -> on.edit(last.number(), title(task), body));
        } catch (ForgeException e) {
          // The old text will do.
        }
      } else if (pushed != null) {
        report(
            lease,
            last == null ? null : last.url(),
            pushed,
            PullRequestStage.PUSHED,
            "Its pull request is being opened.");
      }
      lease.release();
      return pushed == null ? new PublishResult.Stale() : new PublishResult.Pending();
    }
  }

  /** Finds or opens the pull request of work that was pushed, unless the forge is unavailable. */
  void open(HeldLease lease) throws IOException, InterruptedException {
    Task task = lease.task();
    String body = body(task);
    try {
      String url = forge.attempt(on -> findOrOpen(on, task, body).url());
      if (url != null) {
        report(
            lease,
            url,
            task.pullRequestHead(),
            PullRequestStage.OPEN,
            "Its pull request is open: " + url);
        lease.say(Notice.Kind.WAITING, task.id() + " has a pull request: " + url);
      }
    } catch (ForgeException e) {
      lease.release();
      throw ForgeCalls.refusal(e.reason() + " (for " + task.id() + ")");
    }
    lease.release();
  }

  private PullRequest findOrOpen(Forge on, Task task, String body)
      throws IOException, InterruptedException {
    PullRequest last = on.find(branches.name(task), target.branch()).orElse(null);
    // The link that the task has now is to one that had ended before this work was pushed.
    if (last != null
        && (last.state() == PullRequest.State.OPEN || !last.url().equals(task.pullRequest()))) {
      return last;
    }
    return on.open(branches.name(task), target.branch(), title(task), body);
  }

  /** Whether people's commits have changed the work, which then has to be checked again. */
  private boolean takesInEdits(Git git, HeldLease lease, Admission.Candidate candidate, Commit head)
      throws IOException, InterruptedException {
    Task task = lease.task();
    if (head.id().equals(task.pullRequestHead())) {
      return false;
    }
    Change edited = branches.withEdits(git, candidate.change(), task.pullRequestHead(), head);
    if (edited.tree().equals(candidate.change().tree()) && edited.conflicts().files().isEmpty()) {
      return false;
    }
    shared.replace(git, task, edited, /* hasLocalEdits= */ true);
    report(lease, task.pullRequest(), head.id(), null, null);
    return true;
  }

  static void report(
      HeldLease lease,
      @Nullable String url,
      @Nullable String head,
      @Nullable PullRequestStage stage,
      @Nullable String reason)
      throws InterruptedException {
    lease.retrying(worker -> worker.reportPullRequest(lease.task().id(), url, head, stage, reason));
  }

  private String title(Task task) {
    return ForgeText.title(secrets.mask(task.title()));
  }

  private String body(Task task) {
    Spent spent = Spent.NOTHING;
    for (Event event : TaskHistory.of(board, task.id()).newestFirst()) {
      spent = spent.plus(event);
    }
    return (ForgeText.of(task, spent, secrets::mask) + "\n" + ForgeText.closing(task)).strip();
  }
}
