package dev.agentlaunchpad.board.mcp.internal.catalogue;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one caller is offered.
 *
 * @param pinnedAgent the only agent that it may act as; null for any
 */
public record Toolbox(
    Board board, Map<String, ToolDefinition> tools, @Nullable String pinnedAgent) {
  /** The version of Taskboard. */
  public static String version() {
    return requireNonNullElse(Toolbox.class.getPackage().getImplementationVersion(), "unreleased");
  }

  public String instructions() {
    return Instructions.of(tools.keySet(), board.isReadOnly(), pinnedAgent);
  }

  /** The content of a resource; empty if there is no such resource or task. */
  public Optional<String> read(String uri) {
    return ResourceDefinition.content(board, uri)
        .map(content -> Clipping.text((Map<?, ?>) content));
  }

  /** A call that is yet to be run, or a refusal if the tool is not on offer. */
  public ToolCall prepare(String toolName, @Nullable Object arguments) {
    ToolDefinition tool = tools.get(toolName);
    if (tool != null) {
      return new ToolCall(board, tool, arguments, pinnedAgent);
    }
    ToolSet set = ToolSet.owning(toolName);
    String offered = "Use one of " + String.join(", ", tools.keySet()) + ".";
    throw set == null
        ? Checks.invalid("Unknown tool \"" + Wire.clip(toolName, 60) + "\". " + offered)
        : new BoardException(
            ErrorCode.FORBIDDEN,
            toolName + " (of the " + Wire.word(set) + " set) is not offered here. " + offered);
  }
}
