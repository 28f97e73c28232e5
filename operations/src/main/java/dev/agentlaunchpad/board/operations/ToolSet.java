package dev.agentlaunchpad.board.operations;

import dev.agentlaunchpad.board.internal.Wire;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The named sets of tools, each building on those before it. A set is loaded on first use. */
public enum ToolSet {
  CORE,
  WORKER,
  PLANNER,
  ADMIN;

  /** The tools that this set adds. */
  public List<Operation<?>> ownTools() {
    return switch (this) {
      case CORE -> CoreOperations.ALL;
      case WORKER -> WorkerOperations.ALL;
      case PLANNER ->
          Stream.of(
                  PlannerOperations.ALL,
                  SteeringOperations.ALL,
                  RunOperations.ALL,
                  OverviewOperations.ALL,
                  WorkOperations.ALL)
              .flatMap(List::stream)
              .toList();
      case ADMIN -> AdminOperations.ALL;
    };
  }

  public static @Nullable ToolSet named(String name) {
    for (ToolSet set : values()) {
      if (Wire.word(set).equals(name)) {
        return set;
      }
    }
    return name.equals("all") ? ADMIN : null;
  }

  /** The set that adds the tool of this name. */
  public static @Nullable ToolSet owning(String toolName) {
    for (ToolSet set : values()) {
      for (Operation<?> tool : set.ownTools()) {
        if (tool.name().equals(toolName)) {
          return set;
        }
      }
    }
    return null;
  }

  /** The tools of these names, in the order in which they are listed. */
  public static Map<String, Operation<?>> select(Set<String> names) {
    Map<String, Operation<?>> tools = new LinkedHashMap<>();
    for (ToolSet set : values()) {
      if (tools.size() == names.size()) {
        break;
      }
      for (Operation<?> tool : set.ownTools()) {
        if (names.contains(tool.name())) {
          tools.put(tool.name(), tool);
        }
      }
      if (set != CORE) {
        tools.replace(CoreOperations.CLAIM.name(), WorkerOperations.CLAIM_WITH_OPTIONS);
      }
    }
    // Whoever cannot give a verdict could only keep work at its gate from those who can.
    if (names.contains("review")) {
      for (String name : List.of("claim", "claim_next", "next_task")) {
        tools.computeIfPresent(name, (unused, tool) -> tool.alsoTaking(SharedParameters.GATE));
      }
    }
    return tools;
  }
}
