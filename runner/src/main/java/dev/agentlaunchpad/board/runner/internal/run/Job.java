package dev.agentlaunchpad.board.runner.internal.run;

import static java.util.Objects.requireNonNull;

import dagger.assisted.Assisted;
import dagger.assisted.AssistedFactory;
import dagger.assisted.AssistedInject;
import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.Names;
import dev.agentlaunchpad.board.runner.internal.agent.AgentRunner;
import dev.agentlaunchpad.board.runner.internal.agent.ProgramRun;
import dev.agentlaunchpad.board.runner.internal.agent.Prompt;
import dev.agentlaunchpad.board.runner.internal.git.Conflicts;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.git.Target;
import dev.agentlaunchpad.board.runner.internal.git.TaskBranch;
import dev.agentlaunchpad.board.runner.internal.git.Tip;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import dev.agentlaunchpad.board.runner.internal.lease.Settlement;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Claims tasks, runs the agent on each in its branch, and hands in what came of it. */
final class Job implements Station {
  @AssistedFactory
  interface Factory {
    Job in(Workspace workspace);
  }

  private final Workspace workspace;
  private final Board board;
  private final RunSettings settings;
  private final Repository repository;
  private final Target target;
  private final Queues queues;
  private final ProjectCheck check;
  private final AgentRunner agents;
  private final Logs logs;
  private final Settlement settlement;
  private final SlotRecovery recovery;
  private final Brakes brakes;

  @AssistedInject
  Job(
      @Assisted Workspace workspace,
      Board board,
      RunSettings settings,
      Repository repository,
      Target target,
      Queues queues,
      ProjectCheck check,
      AgentRunner agents,
      Logs logs,
      Settlement settlement,
      SlotRecovery recovery,
      Brakes brakes) {
    this.workspace = workspace;
    this.board = board;
    this.settings = settings;
    this.repository = repository;
    this.target = target;
    this.queues = queues;
    this.check = check;
    this.agents = agents;
    this.logs = logs;
    this.settlement = settlement;
    this.recovery = recovery;
    this.brakes = brakes;
  }

  @Override
  public Workspace workspace() {
    return workspace;
  }

  @Override
  public @Nullable NextClaim claim() {
    return brakes.allowAttempts() ? queues.claimTask(workspace) : null;
  }

  @Override
  public void work(NextClaim claim, HeldLease lease) throws IOException, InterruptedException {
    Task task = lease.task();
    if (task.setbacks() >= settings.attempts()) {
      settlement.block(lease, brakes.outOfAttempts(task));
      return;
    }
    Attempt attempt = Attempt.on(task, target);
    // The record comes first: once the board has confirmed the lease, every later claim sees it.
    attempt.writeTo(workspace.slot());
    boolean checksFirst = settings.check() != null && task.gates().contains(Gate.REVIEW);
    Set<Gate> gates = checksFirst ? Set.of(Gate.CHECK, Gate.LAND) : Set.of(Gate.LAND);
    lease.insist(worker -> worker.addGates(task.id(), gates, target.label()));
    Notice.Kind outcome;
    TaskBranch branch = new TaskBranch(repository, workspace.worktree(), attempt.branch());
    try (Logs.Log log = logs.open(task, "attempt by " + lease.agentId())) {
      outcome = attempt(claim, lease, attempt, branch, log);
    } catch (TaskBranch.InUse e) {
      Attempt.clear(workspace.slot());
      outcome = settlement.block(lease, String.valueOf(e.getMessage()));
    } catch (Git.Failure e) {
      branch.abandon();
      workspace.worktree().ensure(target);
      Attempt.clear(workspace.slot());
      outcome = settlement.fail(lease, String.valueOf(e.getMessage()));
    }
    brakes.afterAttempt(lease, outcome);
  }

  private Notice.Kind attempt(
      NextClaim claim, HeldLease lease, Attempt planned, TaskBranch branch, Logs.Log log)
      throws IOException, InterruptedException {
    workspace.worktree().ensure(target);
    Tip base = target.tip(workspace.git());
    boolean hadWork = branch.begin(target, base);
    String setupFailure = check.setUp(workspace, lease, log);
    // Earlier work or its conflicts may be what breaks the setup, and only the agent can mend that.
    if (setupFailure != null && !hadWork && !settings.allowsFailingTarget()) {
      branch.abandon();
      branch.deleteIfSameAs(base.commit());
      Attempt.clear(workspace.slot());
      return settlement.fail(lease, setupFailure);
    }
    Attempt attempt = planned.starting(settings.setup() == null ? Map.of() : branch.changes());
    attempt.writeTo(workspace.slot());

    Path exchange = workspace.worktree().newExchange();
    String prompt =
        prompt(claim, hadWork, branch.conflicts().unresolved(""), setupFailure)
            .endingWith(AgentRunner.resultFile(exchange));
    AgentRunner.Place place =
        new AgentRunner.Place(
            workspace.slot(),
            workspace.worktree().folder(),
            exchange,
            log,
            log,
            /* sparesLeftovers= */ false);
    ProgramRun run = agents.run(requireNonNull(settings.agent()), claim, lease, prompt, place);
    brakes.afterRun(lease, run);

    TaskBranch.Saved saved;
    try {
      boolean isDone = run.ending() == ProgramRun.Ending.SUCCEEDED;
      saved =
          branch.save(
              (isDone ? "" : "Unfinished: ")
                  + Names.oneLine(attempt.title())
                  + "\n\n"
                  + run.summary(),
              attempt.notWork());
    } finally {
      settlement.record(lease, run.duration(), run.usage(), run.explanation());
    }
    List<String> conflicts = branch.conflicts().unresolved(run.summary());
    boolean differs = !saved.tree().equals(base.tree());
    if (lease.look() == HeldLease.Standing.HANDED_IN) {
      recovery.checkOwnHandIn(workspace, attempt, saved);
      if (differs && board.status(attempt.taskId()).status() == Status.SUBMITTED) {
        lease.say(
            Notice.Kind.WARNING,
            attempt.taskId()
                + " was handed in without a commit, so its changes have not landed. They are on "
                + attempt.branch()
                + ".");
      }
    } else if (saved.commit().equals(base.commit())) {
      branch.deleteIfSameAs(base.commit());
    }
    Attempt.clear(workspace.slot());
    queues.noteCommit(saved.commit());
    return settlement.attempt(
        lease, run, new Work(run, differs ? saved.commit() : null, conflicts, target));
  }

  private Prompt prompt(
      NextClaim claim, boolean hadWork, List<String> conflicts, @Nullable String setupFailure) {
    List<String> rules = new ArrayList<>();
    rules.add(
        "The current folder is a git worktree for this task alone, with the latest "
            + target.branch()
            + (hadWork ? " and what earlier attempts left." : "."));
    rules.add(
        "Edit its files. You need not commit: all that git does not ignore is committed for you, and merged into "
            + target.branch()
            + ".");
    if (settings.check() != null) {
      rules.add("The work lands only if this check passes: `" + settings.check() + "`");
    }
    if (!settings.protect().isEmpty()) {
      rules.add(
          "A change to these has to wait for a review: " + String.join(", ", settings.protect()));
    }
    rules.add("Nobody is watching, so do not wait for an answer.");
    Prompt prompt =
        Prompt.of(board, claim)
            .list("How to work", "", rules)
            .list(
                "Conflicts",
                "Merging "
                    + target.branch()
                    + " left these files in conflict. Keep what both sides meant, and remove every marker. One without markers has to be changed, or named in your summary if it is right as it is.",
                conflicts);
    return setupFailure == null
        ? prompt
        : prompt.section("The setup fails", Prompt.quote(setupFailure));
  }

  /** What an attempt has to show. The commit is null if it is no different from the target. */
  private record Work(
      ProgramRun run, @Nullable String commit, List<String> conflicts, Target target)
      implements Settlement.Work {
    @Override
    public Completion get() {
      if (!conflicts.isEmpty()) {
        throw new BoardException(ErrorCode.CONFLICT, Conflicts.objection(conflicts));
      }
      return run.completion(commit);
    }

    @Override
    public String explain(BoardException refusal) {
      String message = String.valueOf(refusal.getMessage());
      if (commit != null || !conflicts.isEmpty()) {
        return message;
      }
      // The board's advice to name a commit is of no use to a program that does not commit.
      return "The work is no different from "
          + target.branch()
          + ". "
          + (message.startsWith("commit_hash")
              ? "Change something, or say already_done if earlier work has covered the task."
              : message);
    }
  }
}
