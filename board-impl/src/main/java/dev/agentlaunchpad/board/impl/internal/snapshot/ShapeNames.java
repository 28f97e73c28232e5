package dev.agentlaunchpad.board.impl.internal.snapshot;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import okio.ByteString;

/**
 * Names the nodes of a graph by their content and their place in it, never by their order, so that
 * two graphs that differ only in numbering get the same names.
 *
 * <p>Each name is hashed with those of its neighbours, in both directions, until that tells no more
 * nodes apart. Sweeps follow the edges, so a chain of any length takes one round. Look-alikes that
 * remain are taken group by connected group, and in a small group each is singled out in turn.
 *
 * <p>Harnesses keep digests. Any change here, even of a constant, changes them.
 */
final class ShapeNames {
  private static final int MOST_ROUNDS = 32;
  private static final int SMALL_GROUP = 48;

  private ShapeNames() {}

  /** A node, whose name starts as the hash of its content. */
  static final class Node {
    private final List<Edge> out = new ArrayList<>(0);
    private final List<Edge> in = new ArrayList<>(0);
    private ByteString name;
    private int unsorted;

    Node(ByteString content) {
      name = content;
    }

    ByteString name() {
      return name;
    }

    void link(char kind, Node target) {
      out.add(new Edge(kind, target));
      target.in.add(new Edge(kind, this));
    }

    private Stream<Node> neighbours() {
      return Stream.concat(out.stream(), in.stream()).map(Edge::other);
    }
  }

  private record Edge(char kind, Node other) {}

  /** Gives the nodes their final names. */
  static void settle(List<Node> nodes) {
    for (List<Node> component : connected(nodes)) {
      refine(component);
      for (List<Node> group : connected(lookAlikes(component))) {
        if (group.size() <= SMALL_GROUP && !lookAlikes(group).isEmpty()) {
          rename(group, node -> singledOut(node, group));
        }
        seal(group);
      }
      seal(component);
    }
  }

  /** Puts the whole group into each name, which tells one ring of eight from two of four. */
  private static void seal(List<Node> group) {
    ByteString whole = hashOfNames(group);
    rename(group, node -> new Hash().add(node.name).add(whole).finish());
  }

  private static ByteString singledOut(Node chosen, List<Node> group) {
    List<ByteString> before = group.stream().map(Node::name).toList();
    chosen.name = new Hash().add(chosen.name).finish();
    refine(group);
    ByteString outcome = new Hash().add(chosen.name).add(hashOfNames(group)).finish();
    setNames(group, before);
    return outcome;
  }

  private static void refine(List<Node> nodes) {
    List<Node> sorted = targetsFirst(nodes);
    List<Node> onCycles = nodes.stream().filter(node -> node.unsorted > 0).toList();
    long kinds = distinctNames(nodes);
    for (int round = 0; round < MOST_ROUNDS; round++) {
      sorted.forEach(node -> node.name = mixed(node, node.out));
      rename(onCycles, node -> mixed(node, node.out));
      rename(onCycles, node -> mixed(node, node.in));
      for (int i = sorted.size() - 1; i >= 0; i--) {
        sorted.get(i).name = mixed(sorted.get(i), sorted.get(i).in);
      }
      long before = kinds;
      kinds = distinctNames(nodes);
      if (kinds == before) {
        return;
      }
    }
  }

  /** Leaves out, with {@code unsorted} above zero, the nodes that lead to a cycle. */
  private static List<Node> targetsFirst(List<Node> nodes) {
    Set<Node> members = new HashSet<>(nodes);
    List<Node> sorted = new ArrayList<>();
    for (Node node : nodes) {
      node.unsorted = (int) node.out.stream().map(Edge::other).filter(members::contains).count();
      if (node.unsorted == 0) {
        sorted.add(node);
      }
    }
    for (int i = 0; i < sorted.size(); i++) {
      for (Edge edge : sorted.get(i).in) {
        if (members.contains(edge.other) && --edge.other.unsorted == 0) {
          sorted.add(edge.other);
        }
      }
    }
    return sorted;
  }

  private static List<List<Node>> connected(List<Node> nodes) {
    Set<Node> left = new HashSet<>(nodes);
    List<List<Node>> groups = new ArrayList<>();
    for (Node start : nodes) {
      if (left.remove(start)) {
        List<Node> group = new ArrayList<>(List.of(start));
        for (int i = 0; i < group.size(); i++) {
          group.get(i).neighbours().filter(left::remove).forEach(group::add);
        }
        groups.add(group);
      }
    }
    return groups;
  }

  private static List<Node> lookAlikes(List<Node> nodes) {
    Map<ByteString, Boolean> repeated = new HashMap<>();
    nodes.forEach(node -> repeated.merge(node.name, false, (first, again) -> true));
    return nodes.stream().filter(node -> repeated.getOrDefault(node.name, false)).toList();
  }

  private static ByteString mixed(Node node, List<Edge> edges) {
    List<ByteString> others = new ArrayList<>(edges.size());
    edges.forEach(edge -> others.add(new Hash().add(edge.kind).add(edge.other.name).finish()));
    return new Hash().add(node.name).addSorted(others).finish();
  }

  /** Works out all new names before it sets one, so that the order of the nodes plays no part. */
  private static void rename(List<Node> nodes, Function<Node, ByteString> naming) {
    setNames(nodes, nodes.stream().map(naming).toList());
  }

  private static void setNames(List<Node> nodes, List<ByteString> names) {
    for (int i = 0; i < nodes.size(); i++) {
      nodes.get(i).name = names.get(i);
    }
  }

  private static long distinctNames(List<Node> nodes) {
    return nodes.stream().map(Node::name).distinct().count();
  }

  private static ByteString hashOfNames(List<Node> nodes) {
    return new Hash().addSorted(nodes.stream().map(Node::name).toList()).finish();
  }
}
