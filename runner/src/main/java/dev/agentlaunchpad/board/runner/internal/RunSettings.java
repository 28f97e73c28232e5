package dev.agentlaunchpad.board.runner.internal;

import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.runner.internal.agent.AgentProgram;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the operator asked of a run. {@code Runner.Builder} explains each part.
 *
 * @param check null for none
 */
public record RunSettings(
    @Nullable AgentProgram agent,
    int jobs,
    @Nullable AgentProgram reviewer,
    @Nullable String setup,
    @Nullable String check,
    int checks,
    int checkRetries,
    Duration checkTimeout,
    boolean allowsFailingTarget,
    boolean runsHooks,
    boolean maySign,
    Map<String, String> variables,
    int attempts,
    @Nullable BigDecimal budget,
    boolean stays,
    Path workspaces,
    @Nullable String machine,
    @Nullable List<String> capabilities) {

  /** The gates that give work a review. Nobody should have to review what fails the check. */
  public Set<Gate> reviewGates() {
    return check == null ? Set.of(Gate.REVIEW) : Set.of(Gate.CHECK, Gate.REVIEW);
  }
}
