package dev.agentlaunchpad.board.runner.internal.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dagger.assisted.Assisted;
import dagger.assisted.AssistedFactory;
import dagger.assisted.AssistedInject;
import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Verdict;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.agent.AgentRunner;
import dev.agentlaunchpad.board.runner.internal.agent.ProgramRun;
import dev.agentlaunchpad.board.runner.internal.agent.Prompt;
import dev.agentlaunchpad.board.runner.internal.git.Target;
import dev.agentlaunchpad.board.runner.internal.git.Tip;
import dev.agentlaunchpad.board.runner.internal.git.Worktree;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import dev.agentlaunchpad.board.runner.internal.lease.Settlement;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Takes the gate {@code review}, and has a program judge the work in a worktree of its commit. */
final class Reviewer implements Station {
  @AssistedFactory
  interface Factory {
    Reviewer in(Workspace workspace);
  }

  private final Workspace workspace;
  private final Board board;
  private final RunSettings settings;
  private final Target target;
  private final Queues queues;
  private final AgentRunner agents;
  private final Logs logs;
  private final Settlement settlement;
  private final Brakes brakes;

  @AssistedInject
  Reviewer(
      @Assisted Workspace workspace,
      Board board,
      RunSettings settings,
      Target target,
      Queues queues,
      AgentRunner agents,
      Logs logs,
      Settlement settlement,
      Brakes brakes) {
    this.workspace = workspace;
    this.board = board;
    this.settings = settings;
    this.target = target;
    this.queues = queues;
    this.agents = agents;
    this.logs = logs;
    this.settlement = settlement;
    this.brakes = brakes;
  }

  @Override
  public Workspace workspace() {
    return workspace;
  }

  @Override
  public @Nullable NextClaim claim() throws IOException, InterruptedException {
    return brakes.allowReviews() ? queues.claimGate(workspace, Gate.REVIEW) : null;
  }

  @Override
  public void work(NextClaim claim, HeldLease lease) throws IOException, InterruptedException {
    Task task = lease.task();
    Worktree worktree = workspace.worktree();
    worktree.ensure(target);
    String commit = requireNonNull(task.submission()).commitHash();
    Tip tip = target.tip(workspace.git());
    worktree.show(requireNonNullElse(commit, tip.commit()));
    Path exchange = worktree.newExchange();
    String how =
        commit == null
            ? "The current folder holds "
                + target.branch()
                + ". Judge whether the task is done there."
            : "The current folder holds the work. What it changes is in `"
                + target.writeDiff(workspace.git(), tip, commit, exchange.resolve("work.diff"))
                + "`.";
    String prompt =
        Prompt.of(board, claim)
            .section("How to judge", how + " Change nothing: no edit here is kept.")
            .endingWith(AgentRunner.resultFile(exchange));
    ProgramRun run;
    try (Logs.Log log = logs.open(task, "review by " + lease.agentId())) {
      AgentRunner.Place place =
          new AgentRunner.Place(
              workspace.slot(),
              worktree.folder(),
              exchange,
              log,
              log,
              /* sparesLeftovers= */ false);
      run = agents.run(requireNonNull(settings.reviewer()), claim, lease, prompt, place);
    }
    worktree.unjam();
    brakes.afterRun(lease, run);
    settlement.record(lease, run.duration(), run.usage(), run.explanation());
    Notice.Kind outcome = settlement.review(lease, run, verdict(run));
    if (outcome == Notice.Kind.REJECTED) {
      brakes.afterSetback(lease);
    } else if (run.isFinished()) {
      brakes.afterReview(lease);
    }
  }

  /** An exit status is no verdict, and an approval counts only from a program that got through. */
  private static @Nullable Verdict verdict(ProgramRun run) {
    Boolean approves = run.result().approves();
    if (approves == null) {
      return null;
    }
    if (!approves) {
      return Verdict.reject(Gate.REVIEW, run.summary());
    }
    return run.ending() == ProgramRun.Ending.SUCCEEDED
        ? Verdict.approve(Gate.REVIEW, run.summary())
        : null;
  }
}
