package dev.agentlaunchpad.board.runner.internal.agent;

import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.process.Launch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The command line of an agent, and which of the known programs it is, if any. */
public record AgentProgram(String name, List<String> words, @Nullable KnownAgent known) {
  public static AgentProgram of(List<String> words) {
    return new AgentProgram(words.get(0), List.copyOf(words), null);
  }

  /** A line that starts with a relative path means the file in this folder, not a branch's. */
  public static AgentProgram shell(String line, Path folder) {
    String anchored =
        line.matches("(?s)\\.\\.?/.*") ? Wire.shellWord(folder.toString()) + "/" + line : line;
    return new AgentProgram(Wire.clip(line, 60), Launch.shell(anchored), null);
  }

  /** With its file's absolute path, so that it is the same in any worktree and on any branch. */
  public AgentProgram locate(Path folder, Map<String, String> variables) {
    String first = words.get(0);
    String fix =
        first.contains("/")
            ? " is not an executable file; check the path, and chmod +x it."
            : " is not installed; install it, or put its folder on PATH.";
    Path file =
        Launch.find(first, folder, variables).orElseThrow(() -> Checks.invalid(first + fix));
    List<String> located = new ArrayList<>(words);
    located.set(0, file.toString());
    return new AgentProgram(name, located, known);
  }
}
