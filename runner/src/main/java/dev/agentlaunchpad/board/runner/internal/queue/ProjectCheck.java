package dev.agentlaunchpad.board.runner.internal.queue;

import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.attempt.Change;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import dev.agentlaunchpad.board.runner.internal.log.Logs;
import dev.agentlaunchpad.board.runner.internal.workspace.OwnRepository;
import dev.agentlaunchpad.board.runner.internal.workspace.ProjectCommands;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import javax.inject.Inject;
import javax.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** Runs the check on a commit. Each call gives null, or the failure with the end of its output. */
@Singleton
public final class ProjectCheck {
  private final RunSettings settings;
  private final Target target;
  private final ProjectCommands commands;

  /** The trees that have passed in this run. */
  private final Set<String> passed = ConcurrentHashMap.newKeySet();

  private volatile @Nullable String failingTargetTree;

  @Inject
  ProjectCheck(RunSettings settings, Target target, ProjectCommands commands) {
    this.settings = settings;
    this.target = target;
    this.commands = commands;
  }

  public @Nullable String ofTarget(
      Workspace workspace, Commit tip, BooleanSupplier isWanted, OutputStream log)
      throws IOException, InterruptedException {
    String failure = of(workspace, tip.id(), tip.tree(), tip, isWanted, log);
    failingTargetTree = failure == null ? null : tip.tree();
    return failure;
  }

  /** On a commit that makes this change to the target. A failure says if it is the target's too. */
  @Nullable String ofChange(
      Workspace workspace, HeldLease lease, String commit, Change change, Logs.Log log)
      throws IOException, InterruptedException {
    Commit tip = change.base();
    String failure =
        settings.check() == null
            ? null
            : of(workspace, commit, change.tree(), tip, lease::isWanted, log);
    if (failure == null) {
      return null;
    }
    boolean isTargetsToo = tip.tree().equals(failingTargetTree);
    if (!isTargetsToo && !passed.contains(tip.tree())) {
      log.heading("the same on " + target.branch() + " alone");
      isTargetsToo = ofTarget(workspace, tip, lease::isWanted, log) != null;
    }
    return isTargetsToo ? target.branch() + " fails without this work too. " + failure : failure;
  }

  private @Nullable String of(
      Workspace workspace,
      String commit,
      String tree,
      Commit tip,
      BooleanSupplier isWanted,
      OutputStream log)
      throws IOException, InterruptedException {
    if (passed.contains(tree)) {
      return null;
    }
    workspace.reset(tree, new OwnRepository.Head(null, commit, target.branch(), tip.id()));
    String failure = commands.setUp(workspace, isWanted, log);
    if (failure == null) {
      failure = commands.check(workspace, isWanted, log);
    }
    if (failure == null) {
      passed.add(tree);
    }
    return failure;
  }
}
