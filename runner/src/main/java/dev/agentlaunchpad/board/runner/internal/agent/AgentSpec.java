package dev.agentlaunchpad.board.runner.internal.agent;

import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.process.Launch;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An agent as the operator describes it.
 *
 * @param command the program and its first arguments; empty for a built-in kind's usual program
 * @param args more arguments, which follow ours
 */
public record AgentSpec(
    String name,
    Kind kind,
    List<String> command,
    @Nullable String model,
    List<String> args,
    List<String> capabilities) {
  public enum Kind {
    CLAUDE,
    CODEX,
    GEMINI,
    OPENCODE,
    /** The operator's own program. */
    COMMAND,
    /** A program that speaks the Agent Client Protocol. */
    ACP;

    public static final List<Kind> BUILT_IN = List.of(CLAUDE, CODEX, GEMINI, OPENCODE);
  }

  public static AgentSpec command(List<String> words) {
    return new AgentSpec(
        words.get(0), Kind.COMMAND, List.copyOf(words), null, List.of(), List.of());
  }

  /** A line that starts with a relative path means the file in this folder, not a branch's. */
  public static AgentSpec shell(String line, Path folder) {
    String anchored =
        line.matches("(?s)\\.\\.?/.*") ? Wire.shellWord(folder.toString()) + "/" + line : line;
    return new AgentSpec(
        Wire.clip(line, 60), Kind.COMMAND, Launch.shell(anchored), null, List.of(), List.of());
  }

  /** The model after this flag, if there is one, and then the arguments. */
  List<String> arguments(String modelFlag) {
    return model == null
        ? args
        : Stream.concat(Stream.of(modelFlag, model), args.stream()).toList();
  }
}
