package dev.agentlaunchpad.board.runner.internal.queue;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.runner.internal.attempt.Change;
import dev.agentlaunchpad.board.runner.internal.attempt.TaskBranch;
import dev.agentlaunchpad.board.runner.internal.destination.Remote;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Ref;
import dev.agentlaunchpad.board.runner.internal.git.Trees;
import java.io.IOException;
import java.util.List;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** The branches on the remote from which tasks' pull requests come, and to which people may add. */
final class PullRequestBranches {
  private static final String FOLDER = "taskboard-pr/";
  private static final String FETCHED = "refs/taskboard-pr/";

  private final Target target;
  private final Remote remote;
  private final LandingCommit commits;

  @Inject
  PullRequestBranches(Target target, Remote remote, LandingCommit commits) {
    this.target = target;
    this.remote = remote;
    this.commits = commits;
  }

  String name(Task task) {
    return FOLDER + TaskBranch.keyOf(task, target);
  }

  /** Brings in the target and all the branches. */
  void fetch(Git git) throws IOException {
    remote.fetchTarget(git);
    Remote.Result fetched = remote.await(() -> remote.mirror(git, "refs/heads/" + FOLDER, FETCHED));
    if (!fetched.isDone()) {
      throw remote.refusal(fetched);
    }
  }

  /** As last fetched; null if the remote had no such branch. */
  @Nullable Commit head(Git git, Task task) throws IOException {
    Ref ref = Ref.find(git, FETCHED + TaskBranch.keyOf(task, target));
    return ref == null ? null : ref.commit();
  }

  /** What the branch changes since it left the target, or last took it in. */
  Change change(Git git, Commit head) throws IOException {
    Commit tip = target.tip(git);
    Commit fork = requireNonNullElse(target.forkPoint(git, tip, head.id()), tip);
    return Change.of(fork, head.tree()).editedBy(editors(git, head));
  }

  /** The work with what people have done to the branch since it was at the known commit. */
  Change withEdits(Git git, Change work, @Nullable String known, Commit head) throws IOException {
    Change now = change(git, head);
    Commit last = known == null ? null : Commit.find(git, known);
    Commit before = now.base();
    if (last != null) {
      // What a merge of the target has brought in is nobody's edit.
      String tree = change(git, last).onto(git, now.base()).tree();
      before =
          requireNonNull(
              Commit.find(git, Commit.create(git, tree, before.id(), "Before the edits")));
    }
    return work.after(git, Trees.merge(git, before, work.tree(), head.tree()), work.base())
        .editedBy(now.editors());
  }

  /**
   * Makes the branch the commit that was checked. If people have added to it, it gets a merge with
   * that commit's tree and message instead, so that their commits stay.
   *
   * @param keepsCommits false if what the branch has is of no more use
   * @return its new head; null if it has moved meanwhile
   */
  @Nullable String push(
      Git git, Task task, String commit, @Nullable Commit head, boolean keepsCommits)
      throws IOException {
    String pushed = commit;
    if (head != null && keepsCommits && !editors(git, head).isEmpty()) {
      Commit checked = requireNonNull(Commit.find(git, commit));
      String base = checked.parents().get(0);
      List<String> parents =
          Commit.isAncestor(git, base, head.id()) ? List.of(head.id()) : List.of(head.id(), base);
      pushed = Commit.create(git, checked.tree(), parents, checked.message(), commits.signs());
    }
    Remote.Result result =
        remote.push(git, pushed, "refs/heads/" + name(task), head == null ? "" : head.id());
    if (result.outcome() == Remote.Outcome.REFUSED) {
      throw remote.refusal(result);
    }
    return result.isDone() ? pushed : null;
  }

  /** After a merge. A branch that stays behind does no harm. */
  void delete(Git git, Task task) throws IOException {
    remote.delete(git, List.of("refs/heads/" + name(task)));
    git.ask("update-ref", "-d", FETCHED + TaskBranch.keyOf(task, target));
  }

  private List<String> editors(Git git, Commit head) throws IOException {
    return Commit.log(git, head.id(), "--not", target.ref(), "--").stream()
        .filter(commit -> commit.trailer("Hand-in") == null)
        .map(Commit::authorLine)
        .toList();
  }
}
