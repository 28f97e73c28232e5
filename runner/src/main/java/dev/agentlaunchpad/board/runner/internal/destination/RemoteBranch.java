package dev.agentlaunchpad.board.runner.internal.destination;

import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.FileChange;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Ref;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** A branch on the remote. The project's own branch follows it where it can. */
public final class RemoteBranch implements Destination {
  /** A push finds out all the same that the target has moved, but only after the check. */
  private static final Duration FETCH_EVERY = Duration.ofSeconds(10);

  private static final int MOST_UNEXPLAINED = 5;

  /** How many pushes in a row were stale although the target had not moved. */
  private int unexplained;

  private final Target target;
  private final Remote remote;
  private final LocalBranch local;
  private long triedAtNanos = System.nanoTime();

  @Inject
  RemoteBranch(Target target, Remote remote, LocalBranch local) {
    this.target = target;
    this.remote = remote;
    this.local = local;
  }

  @Override
  public Commit tip(Git git) throws IOException {
    long now = System.nanoTime();
    if (now - triedAtNanos > FETCH_EVERY.toNanos()) {
      triedAtNanos = now;
      remote.tryFetchTarget(git, now - FETCH_EVERY.toNanos());
    }
    return target.tip(git);
  }

  @Override
  public Commit currentTip(Git git) throws IOException {
    remote.fetchTarget(git);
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
    Remote.Result pushed = remote.pushTarget(git, commit, from.commit().id(), isLeased);
    if (pushed.outcome() == Remote.Outcome.REFUSED) {
      throw remote.refusal(pushed);
    }
    if (!pushed.isDone()) {
      remote.fetchTarget(git);
      // The reply to an earlier try may have been lost, and others may have pushed since.
      if (!Commit.isAncestor(git, commit, target.ref())) {
        unexplained = target.tip(git).id().equals(from.commit().id()) ? unexplained + 1 : 0;
        if (unexplained >= MOST_UNEXPLAINED) {
          throw new Remote.Refusal(
              "%s has another %s for a push than for a fetch. Check its URLs: git remote -v"
                  .formatted(remote.name(), target.branch()));
        }
        return new PublishResult.Stale();
      }
    }
    unexplained = 0;
    local.follow(workspace, commit);
    return new PublishResult.Moved(commit);
  }

  @Override
  public @Nullable String obstacle(Workspace workspace, List<FileChange> changes) {
    return null;
  }

  @Override
  public void finish(Workspace workspace) throws IOException {
    remote.tryFetchTarget(workspace.git(), System.nanoTime());
    local.follow(workspace, target.tip(workspace.git()).id());
  }
}
