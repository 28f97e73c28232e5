package dev.agentlaunchpad.board.mcp;

import dev.agentlaunchpad.board.internal.Wire;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The named sets of tools, each building on those before it. A set is loaded on first use. */
enum ToolSet {
  CORE,
  WORKER,
  PLANNER,
  ADMIN;

  /** The tools that this set adds. */
  List<BoardTool> ownTools() {
    return switch (this) {
      case CORE -> CoreTools.ALL;
      case WORKER -> WorkerTools.ALL;
      case PLANNER -> PlannerTools.ALL;
      case ADMIN -> AdminTools.ALL;
    };
  }

  static @Nullable ToolSet named(String name) {
    for (ToolSet set : values()) {
      if (Wire.word(set).equals(name)) {
        return set;
      }
    }
    return name.equals("all") ? ADMIN : null;
  }

  /** The set that adds the tool of this name. */
  static @Nullable ToolSet owning(String toolName) {
    for (ToolSet set : values()) {
      for (BoardTool tool : set.ownTools()) {
        if (tool.name().equals(toolName)) {
          return set;
        }
      }
    }
    return null;
  }
}
