package dev.agentlaunchpad.board.runner;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.agent.AgentProgram;
import dev.agentlaunchpad.board.runner.internal.order.Scope;
import dev.agentlaunchpad.board.runner.internal.order.WorkOrder;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a run would do, found without changing anything: what {@code run --dry-run} prints.
 *
 * @param settings each option that is given or has a default, by its key, with secrets masked
 * @param permissions a sentence on what each agent may run
 * @param order the open tasks as one job would take them, without those that wait for a person
 */
public record Preview(Map<String, Object> settings, List<String> permissions, List<Step> order) {
  /**
   * A task that the run would attempt.
   *
   * @param agent the agent that would get it; null if none has its capabilities
   */
  public record Step(Task task, @Nullable String agent) {}

  static Preview of(Board board, RunSettings run, Map<String, String> environment) {
    WorkOrder plan = new WorkOrder(board);
    Scope scope = new Scope(board, plan, run);
    scope.check();
    return new Preview(
        Collections.unmodifiableMap(
            SettingsFile.shown(run.options().with(RunOption.CHECKS, run.checks()), environment)),
        run.agents().all().stream()
            .map(agent -> SettingsFile.mask(agent.description(), run.options(), environment))
            .toList(),
        plan.forecast().stream().filter(scope::has).map(task -> step(task, run)).toList());
  }

  private static Step step(Task task, RunSettings run) {
    return new Step(
        task, run.agents().fitting(task).findFirst().map(AgentProgram::name).orElse(null));
  }
}
