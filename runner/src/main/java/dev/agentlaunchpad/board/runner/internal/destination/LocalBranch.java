package dev.agentlaunchpad.board.runner.internal.destination;

import static java.util.stream.Collectors.toSet;

import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.FileChange;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Ref;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.git.Trees;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** A branch of the project's own repository, which the person may have checked out. */
public final class LocalBranch implements Destination {
  private final Repository repository;
  private final Target target;

  @Inject
  LocalBranch(Repository repository, Target target) {
    this.repository = repository;
    this.target = target;
  }

  @Override
  public Commit tip(Git git) throws IOException {
    return target.tip(git);
  }

  @Override
  public PublishResult publish(
      Workspace workspace,
      Ref from,
      String commit,
      List<FileChange> changes,
      BooleanSupplier isLeased)
      throws IOException {
    Git git = workspace.git();
    String old = from.commit().id();
    String obstacle;
    // An abort of the rebase would undo the move.
    if (repository.isBeingRebased(target.localRef())) {
      obstacle = "it is being rebased";
    } else if (from.checkout() != null) {
      obstacle =
          new FastForward(workspace, from.checkout(), target.localRef(), old, commit).run(changes);
    } else {
      Git.Answer moved =
          git.ask("update-ref", "-m", "taskboard: land", target.localRef(), commit, old);
      obstacle = moved.isOk() ? null : moved.reason();
    }
    if (obstacle == null) {
      return new PublishResult.Moved(commit);
    }
    Ref now = ref(git);
    return now.commit().id().equals(old) && Objects.equals(now.checkout(), from.checkout())
        ? new PublishResult.Blocked(obstacle)
        : new PublishResult.Stale();
  }

  @Override
  public @Nullable String obstacle(Workspace workspace, List<FileChange> changes)
      throws IOException {
    if (repository.isBeingRebased(target.localRef())) {
      return "it is being rebased";
    }
    Path checkout = ref(workspace.git()).checkout();
    if (checkout == null) {
      return null;
    }
    Git git = workspace.git().at(checkout);
    Set<String> changed = changes.stream().map(FileChange::rawPath).collect(toSet());
    List<String> edited =
        git
            .ask("status", "--porcelain", "-z", "--no-renames", "--untracked-files=no")
            .fields()
            .stream()
            .map(line -> line.substring(3))
            .filter(changed::contains)
            .map(Git::decode)
            .toList();
    return edited.isEmpty()
        ? FastForward.obstacle(git, checkout, changes)
        : "in %s, your edits of %s are in the way. Commit or stash them."
            .formatted(checkout, Notices.some(edited));
  }

  /**
   * Fast-forwards it to a commit of the remote's, unless anything of the person's is in the way.
   */
  void follow(Workspace workspace, String commit) throws IOException {
    Git git = workspace.git();
    Ref now = Ref.find(git, target.localRef());
    if (now != null
        && !now.commit().id().equals(commit)
        && Commit.isAncestor(git, now.commit().id(), commit)) {
      publish(workspace, now, commit, Trees.diff(git, now.commit().id(), commit), () -> true);
    }
  }

  private Ref ref(Git git) throws IOException {
    return target.existing(Ref.find(git, target.localRef()));
  }
}
