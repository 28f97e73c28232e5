package dev.agentlaunchpad.board.runner.internal.attempt;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Trees;
import dev.agentlaunchpad.board.runner.internal.lease.TaskHistory;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** Finds the dependencies of a task whose work the target lacks. */
final class DependencyCheck {
  /** How many commits of the target are tried as the squash of a dependency. */
  private static final int MOST_SQUASHES = 30;

  private final Board board;
  private final Target target;

  @Inject
  DependencyCheck(Board board, Target target) {
    this.board = board;
    this.target = target;
  }

  /** Why the task cannot start on this tip; null if it can, or a person has said to go on. */
  @Nullable String objection(Git git, Task task, Commit tip) throws IOException {
    Change reverse = ReverseChange.of(git, board, task);
    // A file that is to go and has changed since is a conflict, though the tree stays as it is.
    Change undone = reverse == null ? null : reverse.onto(git, tip);
    if (undone != null && undone.isEmpty() && undone.conflicts().isEmpty()) {
      return unlessSaidBefore(
          task,
          target.branch()
              + " lacks the work of "
              + task.spec().reverts()
              + ", so there is nothing to revert. Cancel this task, or unblock it for an agent.");
    }
    List<String> missing = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    Deque<String> waiting = new ArrayDeque<>(prerequisites(task));
    task.ancestors().forEach(id -> waiting.addAll(board.status(id).spec().dependsOn()));
    while (!waiting.isEmpty()) {
      String id = waiting.remove();
      Task dependency = seen.add(id) ? board.status(id) : null;
      Submission work = dependency == null ? null : dependency.submission();
      if (dependency == null || work == null || isForAnotherRepository(dependency, task)) {
        continue;
      }
      String commit = work.landedCommit() != null ? work.landedCommit() : work.commitHash();
      Task revert = revertOf(id);
      if (revert != null) {
        if (!wasBlockedBy(revert, task)) {
          missing.add(id + " (reverted by " + revert.id() + ")");
        }
      } else if (commit != null && !holds(git, tip, commit, work)) {
        missing.add(id + " (commit " + commit.substring(0, 7) + ")");
      }
      // A task without a commit stands for the work that it waited for.
      waiting.addAll(commit == null ? prerequisites(dependency) : children(dependency));
    }
    if (missing.isEmpty()) {
      return null;
    }
    return unlessSaidBefore(
        task,
        target.branch()
            + " lacks the work of "
            + Notices.some(missing)
            + ", which this task depends on. Bring that in, or unblock the task to go on without it.");
  }

  private @Nullable String unlessSaidBefore(Task task, String reason) {
    return TaskHistory.of(board, task.id()).has(EventType.BLOCKED, reason) ? null : reason;
  }

  /** The task that undoes this one, unless it has been done again since. */
  private @Nullable Task revertOf(String id) {
    List<Task> followUps = board.queries().followUps(id);
    return followUps.stream()
        .filter(task -> task.spec().reverts() != null && task.status() != Status.CANCELLED)
        .filter(
            revert ->
                followUps.stream()
                    .noneMatch(
                        redo ->
                            redo.status() == Status.SUBMITTED
                                && redo.spec().dependsOn().contains(revert.id())))
        .findFirst()
        .orElse(null);
  }

  /** If the revert itself blocked the task, then a person has let it go on. */
  private boolean wasBlockedBy(Task revert, Task task) {
    return TaskHistory.of(board, task.id()).newestFirst().stream()
        .anyMatch(
            event -> event.type() == EventType.BLOCKED && event.time().equals(revert.createdAt()));
  }

  private List<String> prerequisites(Task task) {
    return Stream.concat(task.spec().dependsOn().stream(), children(task).stream()).toList();
  }

  private List<String> children(Task task) {
    return task.children().total() == 0
        ? List.of()
        : board.queries().outlines(TaskFilter.builder().parent(task.id()).build()).stream()
            .map(Task::id)
            .toList();
  }

  private boolean isForAnotherRepository(Task dependency, Task task) {
    String label = dependency.target();
    String own = task.spec().repository();
    String other = dependency.spec().repository();
    return label != null
        ? !target.sharesRepositoryWith(label)
        : other != null && own != null && !other.equals(own);
  }

  private boolean holds(Git git, Commit tip, String id, Submission work) throws IOException {
    if (Commit.isAncestor(git, id, tip.id())) {
      return true;
    }
    Commit commit = Commit.find(git, id);
    if (commit == null) {
      // A rebase or a squash that has kept the message is all that is left to go by.
      return !Commit.log(git, "-1", "-F", "--grep=Hand-in: " + work.commitHash(), tip.id(), "--")
          .isEmpty();
    }
    // The fork point would not do here, since a commit that was reset away is its own.
    Commit base =
        work.landedCommit() != null && !commit.parents().isEmpty()
            ? Commit.find(git, commit.parents().get(0))
            : Commit.mergeBase(git, tip.id(), id);
    if (base == null) {
      return false;
    }
    Change change = Change.of(base, commit.tree());
    if (isIn(git, change, tip)) {
      return true;
    }
    // Later commits may have changed the same lines, so the squash itself is looked for.
    List<String> words = new ArrayList<>(List.of("--reverse", base.id() + ".." + tip.id(), "--"));
    Trees.diff(git, base.tree(), commit.tree()).stream()
        .limit(1)
        .forEach(file -> words.add(":(literal)" + file.path()));
    List<Commit> later = Commit.log(git, words.toArray(String[]::new));
    for (Commit candidate : later.subList(0, Math.min(later.size(), MOST_SQUASHES))) {
      if (candidate.message().contains("Hand-in: " + work.commitHash())
          || isIn(git, change, candidate)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isIn(Git git, Change change, Commit commit) throws IOException {
    Trees.Merge merge = Trees.merge(git, change.base(), commit.tree(), change.tree());
    return merge.conflicts().isEmpty() && merge.tree().equals(commit.tree());
  }
}
