package dev.agentlaunchpad.board.runner.internal.queue;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.Verdict;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.agent.AgentRun;
import dev.agentlaunchpad.board.runner.internal.agent.AgentRunner;
import dev.agentlaunchpad.board.runner.internal.agent.Prompt;
import dev.agentlaunchpad.board.runner.internal.attempt.TaskBranch;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.lease.CircuitBreaker;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import dev.agentlaunchpad.board.runner.internal.lease.Role;
import dev.agentlaunchpad.board.runner.internal.lease.Settlement;
import dev.agentlaunchpad.board.runner.internal.lease.WorkFinder;
import dev.agentlaunchpad.board.runner.internal.log.Logs;
import dev.agentlaunchpad.board.runner.internal.workspace.OwnRepository;
import dev.agentlaunchpad.board.runner.internal.workspace.ProjectCommands;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** Takes the gate {@code review}, and has a program judge the work in a workspace of its own. */
public final class Reviewer implements Role {
  private final Board board;
  private final RunSettings settings;
  private final Target target;
  private final WorkFinder finder;
  private final Admission admission;
  private final Publisher publisher;
  private final LandingCommit commits;
  private final ProjectCommands commands;
  private final AgentRunner agents;
  private final Logs logs;
  private final Settlement settlement;
  private final CircuitBreaker breaker;

  @Inject
  Reviewer(
      Board board,
      RunSettings settings,
      Target target,
      WorkFinder finder,
      Admission admission,
      Publisher publisher,
      LandingCommit commits,
      ProjectCommands commands,
      AgentRunner agents,
      Logs logs,
      Settlement settlement,
      CircuitBreaker breaker) {
    this.board = board;
    this.settings = settings;
    this.target = target;
    this.finder = finder;
    this.admission = admission;
    this.publisher = publisher;
    this.commits = commits;
    this.commands = commands;
    this.agents = agents;
    this.logs = logs;
    this.settlement = settlement;
    this.breaker = breaker;
  }

  @Override
  public @Nullable NextClaim claim(Workspace workspace) throws IOException, InterruptedException {
    return breaker.allowReviews() ? finder.claimReview(workspace) : null;
  }

  @Override
  public void work(Workspace workspace, NextClaim claim, HeldLease lease)
      throws IOException, InterruptedException {
    Task task = lease.task();
    Git git = workspace.git();
    TaskBranch branch = TaskBranch.read(git, target, task);
    Commit tip = branch.targetTip();
    Admission.Result result =
        requireNonNull(task.submission()).commitHash() == null
            ? null
            : admission.admit(git, task, branch, tip);
    if (result instanceof Admission.Refused refused) {
      publisher.refuse(lease, refused);
    } else if (!(result instanceof Admission.Candidate candidate)) {
      review(workspace, claim, lease, tip, tip.id(), tip.tree());
    } else if (candidate.suspect().isEmpty()) {
      publisher.explainReview(lease, candidate.forReview());
      String commit = commits.create(git, task, candidate, /* mayLand= */ false);
      review(workspace, claim, lease, tip, commit, candidate.change().tree());
    } else {
      breaker.leaveToPerson(task);
      settlement.release(
          lease, "Only a person can pass " + Notices.some(candidate.suspect()) + ".");
    }
  }

  private void review(
      Workspace workspace, NextClaim claim, HeldLease lease, Commit tip, String commit, String tree)
      throws IOException, InterruptedException {
    workspace.reset(tree, new OwnRepository.Head(null, commit, target.branch(), tip.id()));
    AgentRun run;
    try (Logs.Log log = logs.open(lease.task(), "review by " + lease.agentId())) {
      String setupFailure = commands.setUp(workspace, lease::isWanted, log);
      Path exchange = workspace.newExchange();
      Path diff = exchange.resolve("work.diff");
      workspace.git().run("diff-tree", "-r", "-M", "-p", "--output=" + diff, tip.tree(), tree);
      String where =
          commit.equals(tip.id())
              ? "The current folder holds "
                  + target.branch()
                  + ". Judge whether the task is done there."
              : "The current folder holds the work. Read all that it changes, with `git diff "
                  + target.branch()
                  + "` or in `"
                  + diff
                  + "`.";
      Prompt prompt =
          Prompt.of(board, claim)
              .rules(
                  "How to judge",
                  standard(where),
                  requireNonNull(settings.reviewer()),
                  settings.instructions());
      if (setupFailure != null) {
        prompt.section("The setup fails", Prompt.quote(setupFailure));
      }
      run =
          agents.run(
              requireNonNull(settings.reviewer()),
              claim,
              lease,
              prompt.endingWith(AgentRunner.resultFile(exchange), lease.task()),
              AgentRunner.Place.in(workspace, exchange, log));
    }
    Usage usage = breaker.afterRun(lease, requireNonNull(settings.reviewer()), run);
    settlement.record(lease, run, usage, run.explanation());
    Notice.Kind outcome = settlement.review(lease, run, verdict(run));
    if (outcome == Notice.Kind.REJECTED) {
      breaker.afterSetback(lease);
    } else if (run.isFinished()) {
      breaker.afterReview(lease);
    }
  }

  private List<String> standard(String where) {
    List<String> rules = new ArrayList<>();
    rules.add(where + " Change nothing: no edit here is kept.");
    rules.add("The summary and the evidence are the author's claims. Hold them against the code.");
    rules.add(
        "Approve if the task is done whole, each criterion is met, and changed behaviour has tests.");
    rules.add(
        "Reject a bug, a stub, a change that the task does not call for, or a test or check that was weakened to pass. Taste alone is no reason.");
    if (settings.check() != null) {
      rules.add(
          "The work lands only if this check passes, so look for what it would miss: `"
              + settings.check()
              + "`");
    }
    return rules;
  }

  /** An exit status is no verdict, and an approval counts only from a program that got through. */
  private static @Nullable Verdict verdict(AgentRun run) {
    Boolean approves = run.result().approves();
    if (approves == null) {
      return null;
    }
    if (!approves) {
      return Verdict.reject(Gate.REVIEW, run.summary());
    }
    return run.ending() == AgentRun.Ending.SUCCEEDED
        ? Verdict.approve(Gate.REVIEW, run.summary())
        : null;
  }
}
