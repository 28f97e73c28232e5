package dev.agentlaunchpad.board.mcp.internal.catalogue;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.operations.AgentNames;
import dev.agentlaunchpad.board.operations.Clipping;
import dev.agentlaunchpad.board.operations.Invocation;
import dev.agentlaunchpad.board.operations.Masking;
import dev.agentlaunchpad.board.operations.Operation;
import dev.agentlaunchpad.board.operations.Param;
import dev.agentlaunchpad.board.operations.ToolSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one caller is offered. */
public record Toolbox(
    Board board, Map<String, Operation<?>> tools, AgentNames names, Masking masking) {
  /** The same tools under other names. Given a fallback, none of them requires a name. */
  public Toolbox with(AgentNames others) {
    if (others.fallback() == null) {
      return new Toolbox(board, tools, others, masking);
    }
    Map<String, Operation<?>> relaxed = new LinkedHashMap<>(tools);
    relaxed.replaceAll((name, tool) -> tool.replacing(Param.AGENT_ID, Param.OPTIONAL_AGENT_ID));
    return new Toolbox(board, relaxed, others, masking);
  }

  /** The version of Taskboard. */
  public static String version() {
    return requireNonNullElse(Toolbox.class.getPackage().getImplementationVersion(), "unreleased");
  }

  public String instructions() {
    return Instructions.of(tools.keySet(), board.isReadOnly(), names);
  }

  public List<PromptDefinition> prompts() {
    return board.isReadOnly() ? List.of() : PromptDefinition.offeredWith(tools.keySet());
  }

  /** The content of a resource; empty if there is no such resource or task. */
  public Optional<String> read(String uri) {
    return ResourceDefinition.content(board, uri)
        .map(content -> Clipping.text((Map<?, ?>) content));
  }

  /** A call that is yet to be run, or a refusal if the tool is not on offer. */
  public Invocation prepare(String toolName, @Nullable Object arguments) {
    Operation<?> tool = tools.get(toolName);
    if (tool != null) {
      return new Invocation(board, tool, masking.mask(arguments), names);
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
