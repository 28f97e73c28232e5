package dev.agentlaunchpad.board.impl.internal.rules;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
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
  private final Map<String, Node> byName = new HashMap<>();

  /** Nodes refer to each other, so that each of millions of links is looked up only once. */
  private static final class Node {
    final String name;
    final List<Node> dependents = new ArrayList<>();
    int waiting;
    int length;

    Node(String name) {
      this.name = name;
    }
  }

  /** What a node awaits outside these is no obstacle. */
  Chains(Set<String> nodes, Function<String, List<String>> awaited) {
    this.awaited = awaited;
    List<Node> all = nodes.stream().map(this::node).toList();
    for (Node node : all) {
      awaited.apply(node.name).forEach(other -> node(other).dependents.add(node));
    }
    all.forEach(node -> node.dependents.forEach(dependent -> dependent.waiting++));
    all.stream().filter(node -> node.waiting == 0).forEach(node -> order.add(node.name));
    for (int i = 0; i < order.size(); i++) {
      for (Node dependent : node(order.get(i)).dependents) {
        if (--dependent.waiting == 0) {
          order.add(dependent.name);
        }
      }
    }
  }

  /** The nodes, and all else that they await. */
  Set<String> names() {
    return byName.keySet();
  }

  List<String> dependentsOf(String name) {
    return node(name).dependents.stream().map(node -> node.name).toList();
  }

  /** Each node after those it waits for, leaving out cycles and what is behind them. */
  List<String> inOrder() {
    return order;
  }

  /** The chain with the most nodes that count, without the others. It is asked for once. */
  List<String> longest(Predicate<String> counts) {
    Set<String> ordered = new HashSet<>(order);
    Comparator<String> byLength = Comparator.comparingInt(name -> node(name).length);
    for (String name : order) {
      Node node = node(name);
      node.length += counts.test(name) ? 1 : 0;
      node.dependents.forEach(next -> next.length = Math.max(next.length, node.length));
    }
    Deque<String> path = new ArrayDeque<>();
    Optional<String> next = order.stream().max(byLength);
    while (next.isPresent()) {
      path.addFirst(next.get());
      next = awaited.apply(next.get()).stream().filter(ordered::contains).max(byLength);
    }
    return path.stream().filter(counts).toList();
  }

  private Node node(String name) {
    return byName.computeIfAbsent(name, Node::new);
  }
}
