package dev.agentlaunchpad.board.runner.internal.run;

import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.StopSignal;
import dev.agentlaunchpad.board.runner.internal.agent.ProgramSettings;
import dev.agentlaunchpad.board.runner.internal.git.Target;
import dev.agentlaunchpad.board.runner.internal.git.Tip;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import dev.agentlaunchpad.board.runner.internal.process.Child;
import dev.agentlaunchpad.board.runner.internal.process.Launch;
import dev.agentlaunchpad.board.runner.internal.process.Tail;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.inject.Inject;
import javax.inject.Singleton;
import org.jspecify.annotations.Nullable;

/**
 * Runs the operator's setup and check. Each call gives null, or the failure with the end of its
 * output.
 */
@Singleton
final class ProjectCheck {
  private static final int TAIL_BYTES = 6000;

  private final RunSettings settings;
  private final ProgramSettings programs;
  private final Target target;
  private final StopSignal stop;

  /** The trees that have passed in this run. */
  private final Set<String> passed = ConcurrentHashMap.newKeySet();

  private volatile @Nullable String failingTargetTree;

  @Inject
  ProjectCheck(RunSettings settings, ProgramSettings programs, Target target, StopSignal stop) {
    this.settings = settings;
    this.programs = programs;
    this.target = target;
    this.stop = stop;
  }

  /** Before an attempt, in the worktree as it stands. */
  @Nullable String setUp(Workspace workspace, HeldLease lease, OutputStream log)
      throws IOException, InterruptedException {
    return run("setup", settings.setup(), workspace, lease, log);
  }

  /** Before any claim. */
  @Nullable String ofTarget(Workspace workspace) throws IOException, InterruptedException {
    return ofTarget(workspace, null, target.tip(workspace.git()), OutputStream.nullOutputStream());
  }

  /** On a merge with this tip of the target. A failure says so if it is the target's too. */
  @Nullable String ofMerge(
      Workspace workspace, HeldLease lease, String commit, String tree, Tip tip, Logs.Log log)
      throws IOException, InterruptedException {
    String failure = settings.check() == null ? null : of(commit, tree, workspace, lease, log);
    if (failure == null) {
      return null;
    }
    boolean isTargetsToo = tip.tree().equals(failingTargetTree);
    if (!isTargetsToo && !passed.contains(tip.tree())) {
      log.heading("the same on " + target.branch() + " alone");
      isTargetsToo = ofTarget(workspace, lease, tip, log) != null;
    }
    return isTargetsToo ? target.branch() + " fails without this work too. " + failure : failure;
  }

  private @Nullable String ofTarget(
      Workspace workspace, @Nullable HeldLease lease, Tip tip, OutputStream log)
      throws IOException, InterruptedException {
    String failure = of(tip.commit(), tip.tree(), workspace, lease, log);
    failingTargetTree = failure == null ? null : tip.tree();
    return failure;
  }

  private @Nullable String of(
      String commit, String tree, Workspace workspace, @Nullable HeldLease lease, OutputStream log)
      throws IOException, InterruptedException {
    if (passed.contains(tree)) {
      return null;
    }
    workspace.worktree().show(commit);
    String failure = run("setup", settings.setup(), workspace, lease, log);
    if (failure == null) {
      failure = run("check", settings.check(), workspace, lease, log);
    }
    workspace.worktree().unjam();
    if (failure == null) {
      passed.add(tree);
    }
    return failure;
  }

  private @Nullable String run(
      String what,
      @Nullable String line,
      Workspace workspace,
      @Nullable HeldLease lease,
      OutputStream log)
      throws IOException, InterruptedException {
    if (line == null) {
      return null;
    }
    Tail tail = new Tail(TAIL_BYTES);
    Launch launch =
        new Launch(Launch.shell(line), workspace.worktree().folder(), programs.environment());
    Child.Exit exit =
        new Child(workspace.slot(), launch, new Child.Streams("", List.of(tail, log), List.of()))
            .run(
                settings.checkTimeout(),
                () -> lease == null ? !stop.isRequested() : lease.isWanted());
    if (exit.end() == Child.End.STOPPED || stop.cameWith(exit.status())) {
      throw new HeldLease.Abandoned();
    }
    String how =
        exit.end() == Child.End.TIMED_OUT
            ? "was stopped at the time limit of " + Notices.duration(settings.checkTimeout())
            : "failed with status " + exit.status();
    return exit.status() == 0
        ? null
        : ("The " + what + " `" + Wire.clip(line, 200) + "` " + how + ".\n" + tail.text()).strip();
  }
}
