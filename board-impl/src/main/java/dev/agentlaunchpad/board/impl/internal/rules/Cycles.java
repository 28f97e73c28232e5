package dev.agentlaunchpad.board.impl.internal.rules;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Finds dependency cycles. There is no recursion, as a chain may be as long as the board. */
public final class Cycles {
  private static final int IDS_SHOWN = 200;

  private Cycles() {}

  /**
   * Up to {@code limit} cycles reachable from these tasks, each with its first id repeated last.
   */
  public static List<List<String>> find(
      Iterable<String> starts, Function<String, List<String>> dependencies, int limit) {
    List<List<String>> cycles = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    Map<String, Integer> depths = new HashMap<>();
    List<String> path = new ArrayList<>();
    Deque<Iterator<String>> pending = new ArrayDeque<>();
    pending.push(starts.iterator());
    while (!pending.isEmpty() && cycles.size() < limit) {
      Iterator<String> edges = pending.element();
      if (!edges.hasNext()) {
        pending.pop();
        if (!path.isEmpty()) {
          depths.remove(path.remove(path.size() - 1));
        }
        continue;
      }
      String id = edges.next();
      Integer depth = depths.get(id);
      if (depth != null) {
        List<String> cycle = new ArrayList<>(path.subList(depth, path.size()));
        cycle.add(id);
        cycles.add(cycle);
      } else if (seen.add(id)) {
        depths.put(id, path.size());
        path.add(id);
        pending.push(dependencies.apply(id).iterator());
      }
    }
    return cycles;
  }

  /** Refuses tasks that wait in a circle, with any other cure than removing a dependency. */
  public static BoardException refusal(List<String> cycle, String otherCure) {
    return new BoardException(
        ErrorCode.DEPENDENCY_CYCLE,
        "These tasks would wait for each other: %s. Remove one of the dependencies%s."
            .formatted(describe(cycle), otherCure));
  }

  public static String describe(List<String> cycle) {
    if (cycle.size() <= IDS_SHOWN) {
      return String.join(" -> ", cycle);
    }
    return describe(cycle.subList(0, IDS_SHOWN - 1))
        + " -> ("
        + (cycle.size() - IDS_SHOWN)
        + " more) -> "
        + cycle.get(0);
  }
}
