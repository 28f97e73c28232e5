package dev.agentlaunchpad.board.cli.syntax;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The variables and the current folder that a command runs with. */
public record Environment(Map<String, String> variables, Path folder) {
  /** The variable's value; null if it is unset or empty. */
  public @Nullable String variable(String name) {
    String value = variables.get(name);
    return value == null || value.isEmpty() ? null : value;
  }
}
