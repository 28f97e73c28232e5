package dev.agentlaunchpad.board.mcp;

import dev.agentlaunchpad.board.operations.Operation;
import java.util.Map;

/** One tool as a client sees it. {@link Catalogue#call} runs it. */
public final class BoardTool {
  private final Operation<?> definition;

  BoardTool(Operation<?> definition) {
    this.definition = definition;
  }

  /** The name to call it by. */
  public String name() {
    return definition.name();
  }

  /** What it does, written for a model. */
  public String description() {
    return definition.description();
  }

  /** The JSON Schema of its arguments. */
  public Map<String, Object> inputSchema() {
    return definition.inputSchema();
  }

  /** Whether it changes nothing. */
  public boolean isReadOnly() {
    return definition.isReadOnly();
  }

  /** Whether it can discard work or overwrite a definition. */
  public boolean isDestructive() {
    return definition.isDestructive();
  }

  /** Whether repeating a call does no more than making it once. */
  public boolean isIdempotent() {
    return definition.isIdempotent();
  }
}
