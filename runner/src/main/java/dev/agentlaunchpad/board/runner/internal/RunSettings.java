package dev.agentlaunchpad.board.runner.internal;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.runner.RunOption;
import dev.agentlaunchpad.board.runner.RunOptions;
import dev.agentlaunchpad.board.runner.internal.agent.AgentProgram;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the operator asked of a run. {@link RunOption} explains each part.
 *
 * @param folder where the run was started
 */
public record RunSettings(
    RunOptions options, Lineup agents, Path folder, Path workspaces, @Nullable String machine) {

  public @Nullable AgentProgram reviewer() {
    return agents.reviewer();
  }

  public int jobs() {
    return options.value(RunOption.JOBS);
  }

  public @Nullable String setup() {
    return options.get(RunOption.SETUP);
  }

  /** Null for none. */
  public @Nullable String check() {
    return options.get(RunOption.CHECK);
  }

  public int checks() {
    int halfTheCores = Runtime.getRuntime().availableProcessors() / 2;
    return requireNonNullElse(
        options.get(RunOption.CHECKS), Math.max(1, Math.min(jobs(), halfTheCores)));
  }

  public int checkRetries() {
    return options.value(RunOption.CHECK_RETRIES);
  }

  public Duration checkTimeout() {
    return options.value(RunOption.CHECK_TIMEOUT);
  }

  public boolean allowsFailingTarget() {
    return options.isOn(RunOption.ALLOW_FAILING_TARGET);
  }

  public boolean opensPullRequests() {
    return options.isOn(RunOption.PR);
  }

  public boolean mergesPullRequests() {
    return options.isOn(RunOption.AUTO_MERGE);
  }

  public boolean runsHooks() {
    return !options.isOn(RunOption.NO_HOOKS);
  }

  public boolean maySign() {
    return !options.isOn(RunOption.NO_SIGN);
  }

  public Map<String, String> variables() {
    return requireNonNullElse(options.get(RunOption.ENV), Map.of());
  }

  /** The project's own words for every prompt; null for none. */
  public @Nullable String instructions() {
    return options.get(RunOption.INSTRUCTIONS);
  }

  public int attempts() {
    return options.value(RunOption.ATTEMPTS);
  }

  public boolean stays() {
    return options.isOn(RunOption.STAY);
  }

  /** The gates that give work a review. Nobody should have to review what fails the check. */
  public Set<Gate> reviewGates() {
    return check() == null ? Set.of(Gate.REVIEW) : Set.of(Gate.CHECK, Gate.REVIEW);
  }
}
