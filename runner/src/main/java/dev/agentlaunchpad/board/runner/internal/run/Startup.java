package dev.agentlaunchpad.board.runner.internal.run;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.FilePatterns;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.Options;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.agent.AgentProgram;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.process.SecretMask;
import dev.agentlaunchpad.board.runner.internal.queue.CheckSlots;
import dev.agentlaunchpad.board.runner.internal.queue.ForgeCalls;
import dev.agentlaunchpad.board.runner.internal.queue.LandingCommit;
import dev.agentlaunchpad.board.runner.internal.workspace.CopiedFiles;
import dev.agentlaunchpad.board.runner.internal.workspace.OwnRepository;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import javax.inject.Inject;

/** What a run finds out, or sets, before any claim. */
final class Startup {
  private final Board board;
  private final SecretMask secrets;
  private final RunSettings settings;
  private final FilePatterns patterns;
  private final CopiedFiles copied;
  private final Target target;
  private final CheckSlots check;
  private final LandingCommit commits;
  private final ForgeCalls forge;
  private final LiveRunners others;
  private final Notices notices;

  @Inject
  Startup(
      Board board,
      SecretMask secrets,
      RunSettings settings,
      FilePatterns patterns,
      CopiedFiles copied,
      Target target,
      CheckSlots check,
      LandingCommit commits,
      ForgeCalls forge,
      LiveRunners others,
      Notices notices) {
    this.others = others;
    this.board = board;
    this.secrets = secrets;
    this.settings = settings;
    this.patterns = patterns;
    this.copied = copied;
    this.target = target;
    this.check = check;
    this.commits = commits;
    this.forge = forge;
    this.notices = notices;
  }

  /** Opens the jobs' workspaces. */
  interface Jobs {
    List<Workspace> open() throws IOException, InterruptedException;
  }

  void join(Workspace landing) throws IOException {
    others.join(landing);
  }

  void run(Workspace landing, Jobs jobs) throws IOException, InterruptedException {
    Commit tip = target.tip(landing.git());
    if (settings.opensPullRequests()) {
      forge.connect(landing);
    }
    commits.checkSigning(landing.git(), tip);
    for (AgentProgram agent : settings.agents().all()) {
      notices.say(Notice.Kind.PERMISSIONS, secrets.mask(agent.description()));
    }
    if (!patterns.copy().isEmpty() && copied.paths().isEmpty()) {
      notices.warnOnce("There is nothing to copy: no untracked file of the project matches.");
    }
    if (settings.setup() != null || settings.check() != null) {
      checkTarget(tip, jobs);
    } else {
      jobs.open();
    }
    Set<Gate> gates = new HashSet<>(board.queries().gates());
    if (settings.jobs() == 0 && gates.add(Gate.LAND)) {
      board.planner(landing.agentId()).setGates(gates);
      notices.warnOnce(
          "Turned the board's gate land on, so that other agents' work waits to be landed. It stays on until `taskboard policy` changes it.");
    }
  }

  private void checkTarget(Commit tip, Jobs jobs) throws IOException, InterruptedException {
    FutureTask<Optional<String>> result = check.checkTarget(tip);
    try {
      // The first checkout of a workspace is its slowest, and the time of the check is free.
      int needed = board.queries().summary().ready();
      for (Workspace workspace : jobs.open()) {
        if (needed-- > 0 && !result.isDone()) {
          workspace.reset(
              tip.tree(), new OwnRepository.Head(null, tip.id(), target.branch(), tip.id()));
        }
      }
    } catch (IOException | InterruptedException | RuntimeException e) {
      check.cancelAll();
      throw e;
    }
    String failure;
    try {
      failure = result.get().orElse(null);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
    }
    if (failure != null && !settings.allowsFailingTarget()) {
      notices.tellOfTarget(failure);
      throw Options.refusal(
          target.branch() + " fails before any work, so nothing could land. Mend it, or give ",
          Options.named("allowFailingTarget"),
          ". It runs at the top of a workspace, which has only what is committed; ",
          Options.named("setup"),
          " and ",
          Options.named("copy"),
          " can bring the rest. " + Notices.gist(failure));
    }
    if (failure != null) {
      notices.warnOnce(target.branch() + " fails before any work. " + Notices.gist(failure));
    }
  }
}
