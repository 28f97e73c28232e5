package dev.agentlaunchpad.board.impl.internal.rules;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Orders nodes that wait for each other, and finds their longest chain. */
final class Chains {
  private final Function<String, List<String>> awaited;
  private final List<String> order = new ArrayList<>();

  /** What a node awaits outside these is no obstacle. */
  Chains(Set<String> nodes, Function<String, List<String>> awaited) {
    this.awaited = awaited;
    Map<String, Integer> waiting = new HashMap<>();
    Map<String, List<String>> dependents = new HashMap<>();
    for (String node : nodes) {
      int count = 0;
      for (String other : awaited.apply(node)) {
        if (nodes.contains(other)) {
          dependents.computeIfAbsent(other, unused -> new ArrayList<>()).add(node);
          count++;
        }
      }
      waiting.put(node, count);
      if (count == 0) {
        order.add(node);
      }
    }
    for (int i = 0; i < order.size(); i++) {
      for (String dependent : dependents.getOrDefault(order.get(i), List.of())) {
        if (waiting.merge(dependent, -1, Integer::sum) == 0) {
          order.add(dependent);
        }
      }
    }
  }

  /** Each node after those it waits for, leaving out cycles and what is behind them. */
  List<String> inOrder() {
    return order;
  }

  /** The chain with the most nodes that count, without the others. */
  List<String> longest(Predicate<String> counts) {
    Map<String, Integer> lengths = new HashMap<>();
    Comparator<String> byLength = Comparator.comparingInt(node -> lengths.getOrDefault(node, 0));
    for (String node : order) {
      int before = 0;
      for (String other : awaited.apply(node)) {
        before = Math.max(before, lengths.getOrDefault(other, 0));
      }
      lengths.put(node, before + (counts.test(node) ? 1 : 0));
    }
    Deque<String> path = new ArrayDeque<>();
    Optional<String> next = order.stream().max(byLength);
    while (next.isPresent()) {
      path.addFirst(next.get());
      next = awaited.apply(next.get()).stream().filter(lengths::containsKey).max(byLength);
    }
    return path.stream().filter(counts).toList();
  }
}
