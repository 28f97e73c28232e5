package dev.agentlaunchpad.board.runner.internal.queue;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.attempt.Change;
import dev.agentlaunchpad.board.runner.internal.attempt.TaskBranch;
import dev.agentlaunchpad.board.runner.internal.destination.Remote;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Ref;
import dev.agentlaunchpad.board.runner.internal.git.Trees;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** The branches on the remote from which tasks' pull requests come, and to which people may add. */
final class PullRequestBranches {
  private static final String FOLDER = "taskboard-pr/";
  private static final String FETCHED = "refs/taskboard-pr/";

  private final Board board;
  private final Notices notices;
  private final Target target;
  private final Remote remote;
  private final LandingCommit commits;

  /** The heads that were found to hold no dropped commit while the target only moved forward. */
  private final Set<String> examined = new HashSet<>();

  private @Nullable String examinedAt;

  @Inject
  PullRequestBranches(
      Board board, Notices notices, Target target, Remote remote, LandingCommit commits) {
    this.board = board;
    this.notices = notices;
    this.target = target;
    this.remote = remote;
    this.commits = commits;
  }

  String name(Task task) {
    return FOLDER + TaskBranch.keyOf(task, target);
  }

  /** Brings in the target and all the branches. */
  void fetch(Git git) throws IOException {
    Remote.Result fetched = remote.await(() -> tryFetch(git));
    if (!fetched.isDone()) {
      throw remote.refusal(fetched);
    }
  }

  /** Rebuilds the branches that hold a commit which a forced push has dropped from the target. */
  Remote.Result tryFetch(Git git) throws IOException {
    Remote.Result fetched = remote.mirror(git, "refs/heads/" + FOLDER, FETCHED);
    if (fetched.isDone()) {
      Commit tip = target.tip(git);
      if (examinedAt == null || !Commit.isAncestor(git, examinedAt, tip.id())) {
        examined.clear();
      }
      examinedAt = tip.id();
      for (Map.Entry<String, Ref> ref : Ref.list(git, FETCHED).entrySet()) {
        Commit head = ref.getValue().commit();
        String key = ref.getKey().substring(FETCHED.length());
        Remote.Result pushed =
            examined.contains(head.id()) ? null : rebuildIfDropped(git, key, head, tip);
        if (pushed == null) {
          examined.add(head.id());
        } else if (!pushed.isDone()) {
          // The branch must not be merged as it is, so the caller tries again, or ends the run.
          return new Remote.Result(
              pushed.outcome() == Remote.Outcome.STALE ? Remote.Outcome.ABSENT : pushed.outcome(),
              pushed.words());
        }
      }
    }
    return fetched;
  }

  /** Gives the outcome of the push; null if none is needed. */
  private Remote.@Nullable Result rebuildIfDropped(Git git, String key, Commit head, Commit tip)
      throws IOException {
    List<Commit> own =
        Commit.log(git, "--first-parent", "--grep=^Hand-in: ", head.id(), "--not", tip.id());
    if (own.isEmpty()) {
      return null;
    }
    List<String> bases = new ArrayList<>(List.of("-1", "--topo-order", "^" + tip.id()));
    bases.add(requireNonNullElse(target.forkPoint(git, tip, head.id()), tip).id());
    // A clone that never saw the dropped commits knows them as the parents of the task's own.
    List<String> task = own.get(0).trailers("Task");
    own.removeIf(commit -> !commit.trailers("Task").equals(task));
    bases.addAll(own.get(own.size() - 1).parents());
    own.forEach(commit -> commit.parents().stream().skip(1).forEach(bases::add));
    List<Commit> dropped = Commit.log(git, bases.toArray(String[]::new));
    if (dropped.isEmpty()
        || board.queries().outlines(TaskFilter.builder().build()).stream()
            .map(any -> TaskBranch.keyOf(any, target))
            .noneMatch(key::equals)) {
      return null;
    }
    Change work = Change.of(dropped.get(0), head.tree()).onto(git, tip);
    String copy =
        work.conflicts().isEmpty()
            ? Commit.create(
                git, work.tree(), List.of(tip.id()), own.get(0).message(), commits.signs())
            : "";
    String kept = FOLDER + key + "-" + head.id().substring(0, 7);
    git.run("update-ref", "refs/heads/" + kept, head.id());
    Remote.Result pushed = remote.tryPush(git, copy, "refs/heads/" + FOLDER + key, head.id());
    if (!pushed.isDone()) {
      return pushed;
    }
    Ref.update(
        git,
        List.of((copy.isEmpty() ? "delete %s" : "update %s " + copy).formatted(FETCHED + key)));
    notices.warnOnce(
        "%s held a commit that a forced push has dropped, and was %s. This clone keeps it as %s."
            .formatted(FOLDER + key, copy.isEmpty() ? "deleted" : "rebuilt", kept));
    return pushed;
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
