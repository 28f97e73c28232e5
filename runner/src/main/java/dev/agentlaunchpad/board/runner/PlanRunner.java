package dev.agentlaunchpad.board.runner;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.runner.internal.plan.PlanSession;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Has an agent read a project and turn a goal into tasks: what {@code taskboard plan} does. It adds
 * nothing to the board.
 *
 * <pre>{@code
 * Proposal plan = Runner.builder(board, project).with("claude").buildPlanRunner().plan("Add CSV export");
 * board.planner().addTasks(plan.tasks());
 * }</pre>
 */
public final class PlanRunner {
  /** The options that have a say in planning, apart from the check, which the agent may run. */
  public static final List<RunOption<?>> OPTIONS =
      List.of(
          RunOption.COMMAND,
          RunOption.WITH,
          RunOption.ALLOW,
          RunOption.INSTRUCTIONS,
          RunOption.ENV,
          RunOption.INTO,
          RunOption.BUDGET,
          RunOption.TOKEN_BUDGET,
          RunOption.TIMEOUT,
          RunOption.WORKSPACES);

  private final Runner runner;
  private @Nullable PlanSession session;

  PlanRunner(Runner runner) {
    this.runner = runner;
  }

  /**
   * Plans a goal: a wish, or the text of a PRD or a checklist. A plan that the board refuses goes
   * back to the agent, twice at most.
   *
   * @throws BoardException if no plan came of it, saying why, what it cost and where any is kept
   */
  public Proposal plan(String goal) throws IOException, InterruptedException {
    if (goal.isEmpty() || Checks.text("goal", goal).isBlank()) {
      throw Checks.invalid("The goal is empty; say what you want.");
    }
    session = runner.component(/* plans= */ true).planSession();
    return session.plan(goal);
  }

  /** Goes on after a {@linkplain Proposal#question question}. */
  public Proposal answer(String answer) throws IOException, InterruptedException {
    return requireNonNull(session, "Nothing was asked.").answer(answer);
  }

  /** Stops the agent. Can be called from any thread. */
  public void stop() {
    runner.stop();
  }
}
