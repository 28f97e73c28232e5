package dev.agentlaunchpad.board.mcp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.operations.Operation;
import dev.agentlaunchpad.board.operations.ToolSet;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/** Which tools a server offers. */
public final class ToolSelection {
  private final Map<String, Operation<?>> tools;

  private ToolSelection(Set<String> names) {
    tools = ToolSet.select(names);
  }

  /** The four tools of the core contract. */
  public static ToolSelection core() {
    return parse("core");
  }

  /**
   * Reads names separated by commas or spaces, such as {@code worker,add_tasks,-block}.
   *
   * <p>A name is a tool or a set: {@code core}, {@code worker}, {@code planner} or {@code admin}
   * (also {@code all}). A set includes those before it. {@code -name} takes away a tool, or the
   * tools that a set adds, wherever it stands. With nothing to start from, the start is {@code
   * core}.
   *
   * @throws BoardException {@code INVALID_INPUT} for unknown names, or if no tool is left
   */
  public static ToolSelection parse(@Nullable String text) {
    Set<String> wanted = new HashSet<>();
    Set<String> unwanted = new HashSet<>();
    List<String> unknown = new ArrayList<>();
    StringTokenizer words = new StringTokenizer(requireNonNullElse(text, ""), ", \t\r\n");
    while (words.hasMoreTokens()) {
      String word = words.nextToken();
      boolean takesAway = word.startsWith("-");
      String name = word.substring(takesAway ? 1 : 0).toLowerCase(Locale.ROOT);
      ToolSet set = ToolSet.named(name);
      Set<String> names = takesAway ? unwanted : wanted;
      if (set != null) {
        names.addAll(namesIn(takesAway ? set : ToolSet.CORE, set));
      } else if (ToolSet.owning(name) != null) {
        names.add(name);
      } else {
        unknown.add('"' + Wire.clip(word, 60) + '"');
      }
    }
    if (!unknown.isEmpty()) {
      throw Checks.invalid(
          "No tool or set is named %s. The sets are core, worker, planner, admin and all; the tools are %s."
              .formatted(
                  String.join(" or ", unknown),
                  String.join(", ", namesIn(ToolSet.CORE, ToolSet.ADMIN))));
    }
    if (wanted.isEmpty()) {
      wanted.addAll(namesIn(ToolSet.CORE, ToolSet.CORE));
    }
    wanted.removeAll(unwanted);
    if (wanted.isEmpty()) {
      throw Checks.invalid("The selection \"" + text + "\" leaves no tool; take fewer away.");
    }
    return new ToolSelection(wanted);
  }

  private static List<String> namesIn(ToolSet first, ToolSet last) {
    List<String> names = new ArrayList<>();
    for (ToolSet set : EnumSet.range(first, last)) {
      for (Operation<?> tool : set.ownTools()) {
        names.add(tool.name());
      }
    }
    return names;
  }

  /** The names of the tools, in the order in which they are listed. */
  public List<String> names() {
    return List.copyOf(tools.keySet());
  }

  /** Whether the tool of this name is offered. */
  public boolean contains(String toolName) {
    return tools.containsKey(toolName);
  }

  /** The tools that both selections offer, which may be none. */
  public ToolSelection intersect(ToolSelection other) {
    Set<String> both = new HashSet<>(tools.keySet());
    both.retainAll(other.tools.keySet());
    return new ToolSelection(both);
  }

  /** These tools but those that reach the machine's own files, which are for its operator. */
  public ToolSelection forAgents() {
    Set<String> names = new HashSet<>(tools.keySet());
    names.removeIf(name -> requireNonNull(tools.get(name)).is(Operation.Trait.OPERATOR_ONLY));
    return new ToolSelection(names);
  }

  Map<String, Operation<?>> tools() {
    return tools;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ToolSelection that && tools.keySet().equals(that.tools.keySet());
  }

  @Override
  public int hashCode() {
    return tools.keySet().hashCode();
  }

  /** The names, separated by commas. */
  @Override
  public String toString() {
    return String.join(",", tools.keySet());
  }
}
