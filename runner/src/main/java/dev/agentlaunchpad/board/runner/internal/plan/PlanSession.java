package dev.agentlaunchpad.board.runner.internal.plan;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.Proposal;
import dev.agentlaunchpad.board.runner.RunState;
import dev.agentlaunchpad.board.runner.Spent;
import dev.agentlaunchpad.board.runner.internal.Folders;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.StateTracker;
import dev.agentlaunchpad.board.runner.internal.agent.AgentProgram;
import dev.agentlaunchpad.board.runner.internal.agent.AgentRun;
import dev.agentlaunchpad.board.runner.internal.agent.AgentRunner;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.lease.Budget;
import dev.agentlaunchpad.board.runner.internal.process.SecretMask;
import dev.agentlaunchpad.board.runner.internal.workspace.OwnRepository;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspaces;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** The rounds of one plan, each in a clean workspace that is thrown away. */
public final class PlanSession {
  private static final int MOST_REFUSALS = 2;

  private final Board board;
  private final Target target;
  private final Workspaces workspaces;
  private final AgentRunner agents;
  private final PlanPrompt prompt;
  private final SecretMask secrets;
  private final StateTracker tracker;
  private final Notices notices;
  private final Budget budget;
  private final Deque<AgentProgram> lineup;
  private final Path folder;
  private final String name;
  private Spent spent = Spent.NOTHING;
  private int rounds;
  private @Nullable Path lastPlan;
  private String question = "";
  private @Nullable String lastAction;

  @Inject
  PlanSession(
      Board board,
      RunSettings settings,
      SecretMask secrets,
      Repository repository,
      Target target,
      Workspaces workspaces,
      AgentRunner agents,
      PlanPrompt prompt,
      StateTracker tracker,
      Notices notices,
      Clock clock) {
    this.board = board;
    this.target = target;
    this.workspaces = workspaces;
    this.agents = agents;
    this.prompt = prompt;
    this.secrets = secrets;
    this.tracker = tracker;
    this.notices = notices;
    this.budget = new Budget(settings);
    this.lineup = new ArrayDeque<>(settings.agents().all());
    this.folder = repository.runnerFolder().resolve("plans");
    this.name = Wire.time(clock.instant()).replaceAll("[:.Z]", "");
  }

  public Proposal plan(String goal) throws IOException, InterruptedException {
    prompt.goal(goal);
    return propose();
  }

  public Proposal answer(String answer) throws IOException, InterruptedException {
    prompt.answered(question, answer);
    return propose();
  }

  private Proposal propose() throws IOException, InterruptedException {
    try (workspaces) {
      Workspace workspace = workspaces.open("plan");
      try {
        return propose(workspace);
      } finally {
        Folders.delete(workspace.folder());
        workspaces.release(workspace, /* isTidy= */ true);
      }
    }
  }

  private Proposal propose(Workspace workspace) throws IOException, InterruptedException {
    for (int refusals = 0; ; ) {
      String exhausted = budget.exhausted();
      if (exhausted != null) {
        throw failure(exhausted);
      }
      Path before = lastPlan;
      AgentRun run = round(lineup.element(), workspace);
      Path plan = Objects.equals(lastPlan, before) ? null : lastPlan;
      String asked = run.result().question();
      if (plan == null && asked != null && !asked.isBlank()) {
        question = asked;
        return new Proposal(asked, List.of(), run.result().summary(), null, spent);
      }
      if (plan == null
          && !run.isFinished()
          && run.ending() != AgentRun.Ending.STOPPED
          && lineup.size() > 1) {
        lineup.remove();
        notices.say(Notice.Kind.WARNING, Notices.gist(run.explanation()));
        continue;
      }
      if (plan == null || run.ending() == AgentRun.Ending.STOPPED) {
        boolean saysWhy = run.ending() != AgentRun.Ending.SUCCEEDED;
        throw failure(
            Notices.gist(saysWhy ? run.explanation() : "The agent gave no plan: " + run.summary()));
      }
      String written = Files.readString(plan);
      try {
        List<TaskSpec> tasks = accepted(written);
        return new Proposal(null, tasks, run.result().summary(), plan, spent);
      } catch (BoardException e) {
        if (e.code() == ErrorCode.STORAGE_ERROR || refusals++ == MOST_REFUSALS) {
          throw failure("The plan was refused: " + e.getMessage());
        }
        notices.say(Notice.Kind.REJECTED, "The plan goes back: " + e.getMessage());
        prompt.refused(written, String.valueOf(e.getMessage()));
      }
    }
  }

  /** No tasks are an answer too. Asking again would only have the agent invent work. */
  private List<TaskSpec> accepted(String written) {
    Fields plan = Fields.parse("The result", written);
    List<TaskSpec> tasks = plan.objects("tasks", TaskSpec::fromFields);
    if (!tasks.isEmpty()) {
      board.planner().previewTasks(tasks);
    }
    return tasks;
  }

  private AgentRun round(AgentProgram agent, Workspace workspace)
      throws IOException, InterruptedException {
    Commit tip = target.tip(workspace.git());
    workspace.reset(tip.tree(), new OwnRepository.Head(null, tip.id(), target.branch(), tip.id()));
    Path exchange = workspace.newExchange();
    Path result = AgentRunner.resultFile(exchange);
    Path copy = Folders.createPrivate(folder).resolve(name + "-" + ++rounds + ".json");
    KeptPlan kept = new KeptPlan(result, copy, secrets);
    notices.say(
        Notice.Kind.CLAIMED,
        "Planning with " + agent.name() + ", who reads " + target.branch() + ".");
    tracker.begin(workspace.agentId(), RunState.Step.ATTEMPT, null);
    AgentRun run;
    try (OutputStream log = new FileOutputStream(log().toFile(), /* append= */ true)) {
      run =
          agents.run(
              agent,
              new AgentRunner.Assignment(workspace.agentId(), null, null, () -> follow(kept)),
              prompt.text(agent, result),
              AgentRunner.Place.in(workspace, exchange, OutputStream.nullOutputStream(), log));
    }
    kept.update();
    lastPlan = kept.file() == null ? lastPlan : kept.file();
    spent = spent.plus(budget.count(agent, run), run.duration());
    return run;
  }

  private boolean follow(KeptPlan kept) {
    kept.update();
    String action = tracker.state().activities().get(0).action();
    if (action != null && !action.equals(lastAction)) {
      lastAction = action;
      notices.say(Notice.Kind.ACTED, action);
    }
    return true;
  }

  private Path log() {
    return folder.resolve(name + ".log");
  }

  private BoardException failure(String cause) {
    return new BoardException(
        ErrorCode.INVALID_INPUT,
        cause.replaceFirst("(?<![.!?])$", ".")
            + (spent.costUsd() == null ? "" : " It cost " + spent.costText() + ".")
            + (lastPlan == null
                ? " The agent's log is " + log() + "."
                : " Its last plan is kept in " + lastPlan + ", for `taskboard add --file`."));
  }
}
