package dev.agentlaunchpad.board.runner;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.runner.internal.Lineup;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.agent.AgentProgram;
import dev.agentlaunchpad.board.runner.internal.order.Scope;
import dev.agentlaunchpad.board.runner.internal.order.WorkOrder;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a run would do, found without changing anything: what {@code run --dry-run} prints. */
public final class Preview {
  /**
   * A task that the run would attempt.
   *
   * @param agent the agent that would get it; null if none has its capabilities
   */
  public record Step(Task task, @Nullable String agent) {}

  private final Map<String, Object> settings;
  private final List<String> permissions;
  private final List<Step> order;

  Preview(Board board, RunSettings run, Map<String, String> environment) {
    Lineup agents = run.agents();
    settings = SettingsFile.shown(run.options().with(RunOption.CHECKS, run.checks()), environment);
    permissions =
        agents.all().stream()
            .map(AgentProgram::description)
            .map(text -> SettingsFile.mask(text, run.options(), environment))
            .toList();
    WorkOrder plan = new WorkOrder(board);
    Scope scope = new Scope(board, plan, run);
    scope.check();
    order =
        plan.forecast().stream()
            .filter(scope::has)
            .map(
                task ->
                    new Step(
                        task,
                        agents.fitting(task).findFirst().map(AgentProgram::name).orElse(null)))
            .toList();
  }

  /** Each option that is given or has a default, by its key, with secrets masked. */
  public Map<String, Object> settings() {
    return Collections.unmodifiableMap(settings);
  }

  /** A sentence on what each agent may run. */
  public List<String> permissions() {
    return permissions;
  }

  /** The open tasks as one job would take them, without those that wait for a person. */
  public List<Step> order() {
    return order;
  }
}
