package dev.agentlaunchpad.board.http.internal.web;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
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
  private final Matches matches;
  private final Map<String, List<String>> dependents = new HashMap<>();
  private final Map<String, Integer> critical = new LinkedHashMap<>();
  private final Map<String, TaskSketch> chosen = new TreeMap<>();

  DrawnGraph(BoardView board, Matches matches) {
    this.board = board;
    this.matches = matches;
    board.queries().criticalPath().forEach(id -> critical.put(id, critical.size()));
    for (TaskSketch task : board.known()) {
      for (String id : task.dependsOn()) {
        dependents.computeIfAbsent(id, unused -> new ArrayList<>()).add(task.id());
      }
    }
  }

  Object draw(@Nullable String around) {
    List<String> matching = matches.ids();
    boolean isFiltered = matches.total() < board.summary().total();
    if (around != null) {
      spreadFrom(Stream.of(around), Integer.MAX_VALUE);
    } else if (isFiltered) {
      spreadFrom(matching.stream(), 1);
    } else {
      spreadFrom(critical.keySet().stream().limit(CRITICAL_NODES), 1);
      // What is under way comes before what waits, and that before what is over.
      choose(
          matches.unfinished().stream().filter(task -> task.status() != Status.OPEN).map(Task::id));
      choose(matching.stream());
    }
    Set<String> bright = isFiltered ? new HashSet<>(matching) : chosen.keySet();
    List<Edge> edges = edges();
    return JsonObject.of("nodes", chosen.values().stream().map(task -> node(task, bright)).toList())
        .with("edges", edges.stream().limit(MOST_EDGES).map(Edge::toJson).toList())
        .with("edges_left_out", Math.max(0, edges.size() - MOST_EDGES))
        .with("critical_length", critical.size())
        .build();
  }

  private void spreadFrom(Stream<String> seeds, int steps) {
    List<TaskSketch> edge = choose(seeds);
    for (int step = 0; step < steps && !edge.isEmpty(); step++) {
      edge = choose(edge.stream().flatMap(this::neighbours));
    }
  }

  /** Returns those that were new and found room. */
  private List<TaskSketch> choose(Stream<String> ids) {
    List<TaskSketch> added =
        ids.filter(id -> !chosen.containsKey(id))
            .distinct()
            .flatMap(id -> board.find(id).stream())
            .limit(MOST_NODES - chosen.size())
            .toList();
    added.forEach(task -> chosen.put(task.id(), task));
    return added;
  }

  /** Only a dependency that still blocks it can be missing, so the others are not looked up. */
  private Stream<String> neighbours(TaskSketch task) {
    Set<String> blockers = new HashSet<>(task.blockedBy());
    return Stream.concat(
        task.dependsOn().stream()
            .filter(id -> !blockers.contains(id) || board.find(id).isPresent()),
        dependents.getOrDefault(task.id(), List.of()).stream());
  }

  private Object node(TaskSketch task, Set<String> bright) {
    return task.mention()
        .with("critical", critical.containsKey(task.id()))
        .with("matches", bright.contains(task.id()))
        .with("hidden", neighbours(task).filter(id -> !chosen.containsKey(id)).count())
        .build();
  }

  private List<Edge> edges() {
    List<Edge> edges = new ArrayList<>();
    for (TaskSketch task : chosen.values()) {
      for (String id : task.dependsOn()) {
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
