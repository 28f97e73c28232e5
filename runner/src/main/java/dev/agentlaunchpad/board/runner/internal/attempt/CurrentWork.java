package dev.agentlaunchpad.board.runner.internal.attempt;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.runner.TaskDiff;
import dev.agentlaunchpad.board.runner.internal.Names;
import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Ref;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspaces;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The commit that holds a task's work as it is now, for someone who only looks on. */
public record CurrentWork(TaskDiff.Stage stage, String commit) {
  /** An agent may delete a file between the look at the folder and the reading of that file. */
  private static final int TRIES = 3;

  /** Takes the git of a scratch slot, which alone gets the commit of work under way. */
  public static Optional<CurrentWork> of(Repository repository, Git git, Task task)
      throws IOException {
    Path slot = slotOf(repository, task);
    String files = slot == null ? null : commitFiles(repository, git, slot);
    if (files != null) {
      return Optional.of(new CurrentWork(TaskDiff.Stage.UNDER_WAY, files));
    }
    String head = headOf(git, task);
    Submission work = task.submission();
    if (work == null || work.commitHash() == null) {
      return Optional.ofNullable(head).map(id -> new CurrentWork(TaskDiff.Stage.SAVED, id));
    }
    String commit = work.commitHash();
    // Commits that a person adds to the branch land with the hand-in.
    if (head != null && !task.status().isFinal() && Commit.isAncestor(git, commit, head)) {
      commit = head;
    }
    boolean hasLanded = work.landedCommit() != null;
    return Optional.of(
        new CurrentWork(hasLanded ? TaskDiff.Stage.LANDED : TaskDiff.Stage.HANDED_IN, commit));
  }

  /** The name of the task's branch; null if there is none. */
  public static @Nullable String branchOf(Git git, Task task) throws IOException {
    return headOf(git, task) == null ? null : TaskBranch.PREFIX + keyOf(task);
  }

  private static @Nullable String headOf(Git git, Task task) throws IOException {
    Ref branch = Ref.find(git, "refs/heads/" + TaskBranch.PREFIX + keyOf(task));
    return branch == null ? null : branch.commit().id();
  }

  static String keyOf(Task task) {
    return Names.of(task, targetOf(task));
  }

  /** The target's branch, which starts its label. */
  static String targetOf(Task task) {
    return requireNonNullElse(task.target(), "").split(" ", -1)[0];
  }

  /** The slot whose workspace has an attempt at the task. */
  public static @Nullable Path slotOf(Repository repository, Task task) throws IOException {
    for (Path slot : Workspaces.slotFolders(repository)) {
      Attempt attempt = Attempt.in(slot);
      if (attempt != null && attempt.key().equals(keyOf(task))) {
        return slot;
      }
    }
    return null;
  }

  /** Null before the agent has started, and once its work is saved. */
  private static @Nullable String commitFiles(Repository repository, Git git, Path slot)
      throws IOException {
    for (int tries = 1; ; tries++) {
      String record = StartingPoint.textIn(slot);
      if (record.isEmpty()) {
        return null;
      }
      try {
        Workspace view = Workspaces.view(repository, slot, git.slot());
        StartingPoint.copy(slot, git.slot());
        StartingPoint start = requireNonNull(StartingPoint.in(view));
        String tree = new WorkReader(view, start).filesNow();
        String base = start.base().id();
        String commit = Commit.create(view.git(), tree, base, "Under way\n\nBase: " + base);
        // The folder may have passed to another task meanwhile.
        return record.equals(StartingPoint.textIn(slot)) ? commit : null;
      } catch (IOException e) {
        if (tries == TRIES) {
          throw e;
        }
      }
    }
  }
}
