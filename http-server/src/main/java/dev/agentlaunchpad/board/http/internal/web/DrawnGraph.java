package dev.agentlaunchpad.board.http.internal.web;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of the dependency graph that is drawn. A small board is drawn whole. Of a large one, it
 * is what was asked about, or else the start of the critical path, with the nearest neighbours.
 */
final class DrawnGraph {
  static final int MOST_NODES = 80;
  private static final int MOST_EDGES = 320;
  private static final int CRITICAL_NODES = 20;

  private final BoardView board;
  private final Map<String, List<Task>> dependents = new HashMap<>();
  private final Map<String, Integer> critical = new HashMap<>();
  private final List<Task> criticalPath;
  private final Map<String, Task> chosen = new TreeMap<>();

  DrawnGraph(BoardView board, List<String> criticalPath) {
    this.board = board;
    this.criticalPath = existing(criticalPath).toList();
    criticalPath.forEach(id -> critical.put(id, critical.size()));
    for (Task task : board.tasks()) {
      for (String id : task.spec().dependsOn()) {
        dependents.computeIfAbsent(id, unused -> new ArrayList<>()).add(task);
      }
    }
  }

  Object draw(List<Task> matching, @Nullable String around) {
    if (around != null) {
      spreadFrom(existing(List.of(around)).toList(), Integer.MAX_VALUE);
    } else if (matching.size() < board.tasks().size()) {
      spreadFrom(matching, 1);
    } else {
      spreadFrom(criticalPath.stream().limit(CRITICAL_NODES).toList(), 1);
      // What is under way comes before what waits, and that before what is over.
      Comparator<Task> liveliest =
          Comparator.comparing((Task task) -> task.status().isFinal())
              .thenComparing(task -> task.status() == Status.OPEN);
      matching.stream().sorted(liveliest).limit(MOST_NODES).forEach(this::choose);
    }
    Set<String> matches = matching.stream().map(Task::id).collect(Collectors.toSet());
    List<Edge> edges = edges();
    return JsonObject.of("nodes", chosen.values().stream().map(t -> node(t, matches)).toList())
        .with("edges", edges.stream().limit(MOST_EDGES).map(Edge::toJson).toList())
        .with("edges_left_out", Math.max(0, edges.size() - MOST_EDGES))
        .with("critical_length", criticalPath.size())
        .build();
  }

  private void spreadFrom(List<Task> seeds, int steps) {
    List<Task> edge = chooseAll(seeds.stream());
    for (int step = 0; step < steps && !edge.isEmpty(); step++) {
      edge = chooseAll(edge.stream().flatMap(this::neighbours));
    }
  }

  /** Returns those that were new and found room. */
  private List<Task> chooseAll(Stream<Task> tasks) {
    List<Task> added = new ArrayList<>();
    for (Task task : tasks.toList()) {
      if (choose(task)) {
        added.add(task);
      }
    }
    return added;
  }

  private boolean choose(Task task) {
    return chosen.size() < MOST_NODES && chosen.putIfAbsent(task.id(), task) == null;
  }

  private Stream<Task> neighbours(Task task) {
    return Stream.concat(
        existing(task.spec().dependsOn()), dependents.getOrDefault(task.id(), List.of()).stream());
  }

  private Stream<Task> existing(List<String> ids) {
    return ids.stream().flatMap(id -> Stream.ofNullable(board.find(id)));
  }

  private Object node(Task task, Set<String> matches) {
    return Cards.mention(board, task)
        .with("critical", critical.containsKey(task.id()))
        .with("matches", matches.contains(task.id()))
        .with("hidden", neighbours(task).filter(other -> !chosen.containsKey(other.id())).count())
        .build();
  }

  private List<Edge> edges() {
    List<Edge> edges = new ArrayList<>();
    for (Task task : chosen.values()) {
      for (String id : task.spec().dependsOn()) {
        if (chosen.containsKey(id)) {
          Integer place = critical.get(id);
          boolean isCritical = place != null && critical.getOrDefault(task.id(), -1) == place + 1;
          edges.add(new Edge(id, task.id(), isCritical, !task.blockedBy().contains(id)));
        }
      }
    }
    if (edges.size() > MOST_EDGES) {
      edges.sort(Comparator.comparing(Edge::isCritical).reversed().thenComparing(Edge::isMet));
    }
    return edges;
  }

  private record Edge(String from, String to, boolean isCritical, boolean isMet) {
    Object toJson() {
      return Map.of("from", from, "to", to, "critical", isCritical, "met", isMet);
    }
  }
}
