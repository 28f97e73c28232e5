package dev.agentlaunchpad.board.runner.internal.run;

import dev.agentlaunchpad.board.runner.internal.agent.AgentProgram;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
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
    Duration checkTimeout,
    boolean allowsFailingTarget,
    List<String> protect,
    int attempts,
    @Nullable BigDecimal budget,
    boolean stays,
    Path workspaces,
    @Nullable String machine,
    @Nullable List<String> capabilities) {

  /** State, not cache: a worktree may hold work that is not saved yet. */
  public static Path defaultWorkspaces(Map<String, String> variables) {
    Path state = Path.of(variables.getOrDefault("XDG_STATE_HOME", ""));
    Path home = Path.of(variables.getOrDefault("HOME", ""));
    Path usual =
        (home.isAbsolute() ? home : Path.of(System.getProperty("user.home")))
            .resolve(".local/state");
    return (state.isAbsolute() ? state : usual).resolve("taskboard");
  }
}
