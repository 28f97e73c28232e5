package dev.agentlaunchpad.board.runner.internal.agent;

import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.agent.acp.Acp;
import dev.agentlaunchpad.board.runner.internal.process.Launch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An agent that is ready to run on this machine.
 *
 * @param dialect null for the operator's own program
 */
public record AgentProgram(AgentSpec spec, List<String> words, @Nullable AgentDialect dialect) {
  /** The operator's own program, looked for only when it starts. */
  public static AgentProgram of(List<String> words) {
    return new AgentProgram(AgentSpec.command(words), List.copyOf(words), null);
  }

  /** Finds the program's file, so that it is the same in any workspace and on any branch. */
  public static AgentProgram of(
      AgentSpec spec, Permissions permissions, Path folder, Map<String, String> variables) {
    List<String> words =
        new ArrayList<>(
            spec.command().isEmpty() ? List.of(Wire.word(spec.kind())) : spec.command());
    String first = words.get(0);
    String fix =
        first.contains("/")
            ? " is not an executable file; check the path, and chmod +x it."
            : " is not installed; install it, or put its folder on PATH.";
    words.set(
        0,
        Launch.find(first, folder, variables)
            .orElseThrow(() -> Checks.invalid(first + fix))
            .toString());
    AgentDialect dialect =
        switch (spec.kind()) {
          case CLAUDE -> Claude.of(spec, permissions, variables);
          case CODEX -> Codex.of(spec, new Launch(words, folder, variables));
          case GEMINI -> new Gemini(spec, permissions);
          case OPENCODE -> OpenCode.of(spec, new Launch(words, folder, variables));
          case ACP -> new Acp(spec, permissions);
          case COMMAND -> null;
        };
    if (dialect == null) {
      words.addAll(spec.args());
    }
    return new AgentProgram(spec, List.copyOf(words), dialect);
  }

  public String name() {
    return spec.name();
  }

  /** What it may run, as the end of a sentence; null if it is the operator's own program. */
  public @Nullable String mayRun() {
    return dialect == null ? null : dialect.mayRun();
  }

  /** A sentence on what applies to it, for the start of a run. */
  public String description() {
    return name()
        + (dialect == null
                ? " runs with your own rights."
                : " may run " + mayRun() + ". " + dialect.advice())
            .stripTrailing();
  }
}
