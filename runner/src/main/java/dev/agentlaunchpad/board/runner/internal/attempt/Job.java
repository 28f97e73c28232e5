package dev.agentlaunchpad.board.runner.internal.attempt;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.agent.AgentProgram;
import dev.agentlaunchpad.board.runner.internal.agent.AgentRun;
import dev.agentlaunchpad.board.runner.internal.agent.AgentRunner;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.lease.CircuitBreaker;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import dev.agentlaunchpad.board.runner.internal.lease.Role;
import dev.agentlaunchpad.board.runner.internal.lease.Roster;
import dev.agentlaunchpad.board.runner.internal.lease.Settlement;
import dev.agentlaunchpad.board.runner.internal.lease.TaskHistory;
import dev.agentlaunchpad.board.runner.internal.lease.WorkFinder;
import dev.agentlaunchpad.board.runner.internal.log.Logs;
import dev.agentlaunchpad.board.runner.internal.queue.ConflictHolds;
import dev.agentlaunchpad.board.runner.internal.queue.QueueThread;
import dev.agentlaunchpad.board.runner.internal.workspace.OwnRepository;
import dev.agentlaunchpad.board.runner.internal.workspace.ProjectCommands;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** Claims tasks, runs the agent on each in a clean workspace, and hands in what came of it. */
public final class Job implements Role {

  private final Board board;
  private final RunSettings settings;
  private final Target target;
  private final WorkFinder finder;
  private final DependencyCheck dependencies;
  private final ProjectCommands commands;
  private final AttemptPrompt prompts;
  private final AgentRunner agents;
  private final Submitter submitter;
  private final QueueThread queue;
  private final ConflictHolds holds;
  private final SharedWork shared;
  private final Logs logs;
  private final Settlement settlement;
  private final CircuitBreaker breaker;
  private final Roster roster;

  @Inject
  Job(
      Board board,
      RunSettings settings,
      Target target,
      WorkFinder finder,
      DependencyCheck dependencies,
      ProjectCommands commands,
      AttemptPrompt prompts,
      AgentRunner agents,
      Submitter submitter,
      QueueThread queue,
      ConflictHolds holds,
      SharedWork shared,
      Logs logs,
      Settlement settlement,
      CircuitBreaker breaker,
      Roster roster) {

    this.board = board;
    this.settings = settings;
    this.target = target;
    this.finder = finder;
    this.dependencies = dependencies;
    this.commands = commands;
    this.prompts = prompts;
    this.agents = agents;
    this.submitter = submitter;
    this.queue = queue;
    this.holds = holds;
    this.shared = shared;
    this.logs = logs;
    this.settlement = settlement;
    this.breaker = breaker;
    this.roster = roster;
  }

  @Override
  public @Nullable NextClaim claim(Workspace workspace) throws IOException {
    return breaker.allowAttempts() && !queue.isFull() ? finder.claimTask(workspace) : null;
  }

  @Override
  public void work(Workspace workspace, NextClaim claim, HeldLease lease)
      throws IOException, InterruptedException {
    Task task = lease.task();
    Git git = workspace.git();
    holds.awaitLanding(task);
    shared.beforeAttempt(git, task);
    TaskBranch branch = TaskBranch.read(git, target, task);
    String obstacle = obstacle(git, task, branch);
    if (obstacle != null) {
      settlement.block(lease, obstacle);
      return;
    }
    AgentProgram agent = roster.agentFor(task);
    if (agent == null) {
      settlement.release(lease, "Its agent has just become unavailable.");
      return;
    }
    Attempt attempt = Attempt.on(task, target);
    // The record comes first: once the board has confirmed the lease, every later claim sees it.
    attempt.writeTo(workspace.slot());
    boolean checksFirst = settings.check() != null && task.gates().contains(Gate.REVIEW);
    Set<Gate> gates = checksFirst ? Set.of(Gate.CHECK, Gate.LAND) : Set.of(Gate.LAND);
    lease.retrying(worker -> worker.addGates(task.id(), gates, target.label()));

    Notice.Kind outcome;
    try (Logs.Log log = logs.open(task, "attempt by " + lease.agentId())) {
      outcome = attempt(workspace, agent, claim, lease, attempt, branch, log);
    } catch (Git.Failure e) {
      outcome = failEarly(workspace, lease, branch, String.valueOf(e.getMessage()));
    }
    breaker.afterAttempt(lease, outcome);
  }

  private @Nullable String obstacle(Git git, Task task, TaskBranch branch) throws IOException {
    if (task.setbacks() >= settings.attempts()) {
      return TaskHistory.outOfAttempts(board, task);
    }
    if (breaker.keepsGettingComments(task)) {
      return "A comment has come during each of its last attempts. Have its agent comment under its own name, or not at all.";
    }
    if (branch.checkout() != null) {
      return branch.name()
          + " is checked out in "
          + branch.checkout()
          + ". Switch to another branch there.";
    }
    return dependencies.objection(git, task, branch.targetTip());
  }

  private Notice.Kind attempt(
      Workspace workspace,
      AgentProgram agent,
      NextClaim claim,
      HeldLease lease,
      Attempt attempt,
      TaskBranch branch,
      Logs.Log log)
      throws IOException, InterruptedException {
    Git git = workspace.git();
    Commit tip = branch.targetTip();
    Change onBranch = branch.work(tip);
    Change saved = onBranch != null ? onBranch : ReverseChange.of(git, board, lease.task());
    Change earlier = saved == null ? Change.of(tip, tip.tree()) : saved.onto(git, tip);
    String commit =
        earlier.isEmpty()
            ? tip.id()
            : Commit.create(git, earlier.tree(), tip.id(), "Earlier attempts");
    branch.pinStart(commit);
    workspace.reset(
        earlier.tree(), new OwnRepository.Head(branch.name(), commit, target.branch(), tip.id()));
    String setupFailure = commands.setUp(workspace, lease::isWanted, log);
    // Earlier work or its conflicts may be what breaks the setup, and only the agent can mend that.
    if (setupFailure != null && earlier.isEmpty() && !settings.allowsFailingTarget()) {
      return failEarly(workspace, lease, branch, setupFailure);
    }
    StartingPoint start =
        StartingPoint.of(workspace, earlier, commit, branch, commands.provideFiles(workspace));
    start.writeTo(workspace.slot());

    boolean isReverted = onBranch == null && !earlier.isEmpty() && earlier.conflicts().isEmpty();
    // A person's comment is for an agent to act on.
    if (isReverted && requireNonNull(claim.brief()).comments().isEmpty()) {
      AgentRun run =
          AgentRun.withoutAgent(
              "Git made the reverse change.",
              requireNonNullElse(lease.task().spec().description(), ""));
      return submitter.finish(workspace, lease, attempt, start, run, run.usage(), log);
    }
    Path exchange = workspace.newExchange();
    String prompt =
        prompts
            .of(
                git,
                claim,
                agent,
                branch,
                saved == null ? tip : saved.base(),
                earlier,
                setupFailure)
            .endingWith(AgentRunner.resultFile(exchange), lease.task());
    AgentRun run =
        agents.run(agent, claim, lease, prompt, AgentRunner.Place.in(workspace, exchange, log));
    Usage usage = breaker.afterRun(lease, agent, run);
    return submitter.finish(workspace, lease, attempt, start, run, usage, log);
  }

  private Notice.Kind failEarly(
      Workspace workspace, HeldLease lease, TaskBranch branch, String reason)
      throws IOException, InterruptedException {
    branch.unpinStart();
    Attempt.clear(workspace.slot());
    return settlement.fail(lease, reason);
  }
}
