package dev.agentlaunchpad.board.runner.internal.queue;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.PullRequestStage;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Verdict;
import dev.agentlaunchpad.board.internal.LruCache;
import dev.agentlaunchpad.board.internal.PlainText;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.attempt.SharedWork;
import dev.agentlaunchpad.board.runner.internal.attempt.TaskBranch;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.forge.ForgeException;
import dev.agentlaunchpad.board.runner.internal.forge.ForgeText;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequest;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus.Mergeability;
import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import dev.agentlaunchpad.board.runner.internal.lease.Settlement;
import dev.agentlaunchpad.board.runner.internal.lease.TaskHistory;
import dev.agentlaunchpad.board.runner.internal.process.SecretMask;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** Brings one task into line with what a poll has told of its pull request. */
final class PullRequestTurn {
  private static final Duration MERGE_AGAIN = Duration.ofMinutes(10);

  /** When a pull request was first seen like this. */
  private record Seen(PullRequestStatus status, Instant time) {}

  private final Board board;
  private final RunSettings settings;
  private final Target target;
  private final ForgeCalls forge;
  private final PullRequestBranches branches;
  private final Publisher publisher;
  private final Settlement settlement;
  private final SharedWork shared;
  private final SecretMask secrets;
  private final Clock clock;

  /** When each head was first seen. */
  private final Map<String, Instant> heads = LruCache.of(4096);

  /** The merges that were refused, by head. They are tried again when something has changed. */
  private final Map<String, Seen> refusals = LruCache.of(4096);

  private boolean hasFetched;

  @Inject
  PullRequestTurn(
      Board board,
      RunSettings settings,
      Target target,
      ForgeCalls forge,
      PullRequestBranches branches,
      Publisher publisher,
      Settlement settlement,
      SharedWork shared,
      SecretMask secrets,
      Clock clock) {
    this.board = board;
    this.settings = settings;
    this.target = target;
    this.forge = forge;
    this.branches = branches;
    this.publisher = publisher;
    this.settlement = settlement;
    this.shared = shared;
    this.secrets = secrets;
    this.clock = clock;
  }

  void beginPoll() {
    hasFetched = false;
  }

  /** Without a status, the pull request has been deleted. */
  void take(Workspace workspace, Task task, @Nullable PullRequestStatus status)
      throws IOException, InterruptedException {
    if (status != null && status.pullRequest().state() == PullRequest.State.OPEN) {
      takeOpen(workspace, task, status);
      return;
    }
    try (HeldLease lease = publisher.lease(workspace.agentId(), task)) {
      if (lease != null
          && status != null
          && status.pullRequest().state() == PullRequest.State.MERGED) {
        submit(workspace.git(), lease, status.pullRequest().mergeCommit());
      } else if (lease != null) {
        settlement.judge(lease, NextStep.block(requireNonNull(task.pullRequest())));
      }
    }
  }

  private void takeOpen(Workspace workspace, Task task, PullRequestStatus status)
      throws IOException, InterruptedException {
    Git git = workspace.git();
    String id = status.pullRequest().head();
    Instant now = clock.instant();
    Seen refusal = refusals.get(id);
    if (refusal != null
        && refusal.status().equals(status)
        && now.isBefore(refusal.time().plus(MERGE_AGAIN))) {
      return;
    }
    Duration age = Duration.between(heads.computeIfAbsent(id, unused -> now), now);
    NextStep step = NextStep.of(status, Set.of(), age, settings.mergesPullRequests());
    boolean mayConflict =
        status.mergeability() == Mergeability.UNKNOWN
            || status.mergeability() == Mergeability.CONFLICTING;
    Commit head = null;
    if (mayConflict || !(step instanceof NextStep.Wait)) {
      if (!hasFetched) {
        branches.fetch(git);
        hasFetched = true;
      }
      head = branches.head(git, task);
      // A forge goes on telling of the earlier head for a while after a push.
      if (head == null || !head.id().equals(id)) {
        return;
      }
      Set<String> conflicts =
          branches.change(git, head).onto(git, target.tip(git)).conflicts().files().keySet();
      step = NextStep.of(status, conflicts, age, settings.mergesPullRequests());
    }
    if (step instanceof NextStep.Wait wait && reason(task, wait).equals(task.reason())) {
      return;
    }
    try (HeldLease lease = publisher.lease(workspace.agentId(), task)) {
      if (lease == null) {
        return;
      }
      if (step instanceof NextStep.Wait wait) {
        await(lease, wait);
      } else if (step instanceof NextStep.SendBack back) {
        sendBack(git, lease, requireNonNull(head), back);
      } else if (step instanceof NextStep.Merge && id.equals(task.pullRequestHead())) {
        merge(git, lease, requireNonNull(head), status);
      } else {
        // The queue builds and checks it again, with any commits that people have added.
        lease.retrying(worker -> worker.reportWait(task.id(), null));
        lease.release();
      }
    }
  }

  private void sendBack(Git git, HeldLease lease, Commit head, NextStep.SendBack back)
      throws IOException, InterruptedException {
    Task task = lease.task();
    // The agent goes on from the branch if people have added to it, or if no clone has shared the
    // work.
    if (!head.id().equals(task.pullRequestHead()) || !shared.fetchHandIn(git, task)) {
      shared.replace(git, task, branches.change(git, head), /* hasLocalEdits= */ false);
      PullRequestPublisher.report(lease, task.pullRequest(), head.id(), null, null);
    }
    Verdict verdict = Verdict.reject(Gate.LAND, PlainText.of(secrets.mask(back.note())));
    if (back.isSetback() && !back.hasFailed() && back.conflicts().isEmpty()) {
      // People set the pace of reviews, so those do not stop the run.
      settlement.judge(lease, verdict);
    } else {
      publisher.refuse(
          lease,
          new Admission.Refused(back.isSetback() ? verdict : verdict.atNoCost(), back.conflicts()));
    }
  }

  private void merge(Git git, HeldLease lease, Commit head, PullRequestStatus status)
      throws IOException, InterruptedException {
    Task task = lease.task();
    Submission work = requireNonNull(task.submission());
    if (TaskHistory.of(board, task.id())
        .hasUnseenComment(TaskBranch.read(git, target, task).isSavedFor(work))) {
      sendBack(
          git,
          lease,
          head,
          new NextStep.SendBack(TaskHistory.UNSEEN_COMMENT, Set.of(), false, false));
      return;
    }
    Commit own = Target.landing(git, target.tip(git).id(), head, requireNonNull(work.commitHash()));
    String[] message =
        ((own == null ? ForgeText.title(secrets.mask(task.title())) : own.message()) + "\n")
            .split("\n", 2);
    long number = status.pullRequest().number();
    try {
      String commit =
          forge.attempt(on -> on.merge(number, head.id(), message[0], message[1].strip()));
      if (commit == null) {
        lease.release();
      } else {
        submit(git, lease, commit.isEmpty() ? null : commit);
      }
    } catch (ForgeException e) {
      refusals.put(head.id(), new Seen(status, clock.instant()));
      String reason = "was not merged (" + PlainText.of(secrets.mask(e.reason())) + ")";
      await(lease, new NextStep.Wait(PullRequestStage.NEEDS_PERSON, reason));
    }
  }

  private void submit(Git git, HeldLease lease, @Nullable String commit)
      throws IOException, InterruptedException {
    Task task = lease.task();
    // What the queue builds from now on has to have the merge.
    branches.fetch(git);
    branches.delete(git, task);
    String note = "It was merged into " + target.branch() + ": " + task.pullRequest();
    settlement.judge(lease, Verdict.approve(Gate.LAND, note).landedAs(commit));
  }

  private static void await(HeldLease lease, NextStep.Wait wait) throws InterruptedException {
    Task task = lease.task();
    PullRequestPublisher.report(
        lease, task.pullRequest(), task.pullRequestHead(), wait.stage(), reason(task, wait));
    lease.release();
    if (wait.stage() == PullRequestStage.NEEDS_PERSON) {
      lease.say(Notice.Kind.WAITING, task.id() + ": " + reason(task, wait));
    }
  }

  private static String reason(Task task, NextStep.Wait wait) {
    return "Its pull request " + wait.reason() + ": " + task.pullRequest();
  }
}
