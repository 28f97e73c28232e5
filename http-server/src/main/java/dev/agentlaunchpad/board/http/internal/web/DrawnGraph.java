package dev.agentlaunchpad.board.http.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.http.internal.JsonObject;
import dev.agentlaunchpad.board.internal.Fields;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The part of the dependency graph that is drawn. A small board is drawn whole. Of a large one, it
 * is what was asked about, or else the start of the critical path, with the nearest neighbours.
 */
final class DrawnGraph {
  static final int MOST_NODES = 80;
  private static final int MOST_EDGES = 320;
  private static final int CRITICAL_NODES = 20;

  /** The most neighbours of the central task. The rest of the room is for their own neighbours. */
  private static final int NEIGHBOURS_A_PAGE = 70;

  private final BoardView board;
  private final Matches matches;
  private final Map<String, List<String>> dependents = new HashMap<>();
  private final Map<String, List<String>> parts = new HashMap<>();
  private final Map<String, Integer> critical = new LinkedHashMap<>();
  private final Map<String, TaskReference> chosen = new TreeMap<>();

  DrawnGraph(BoardView board, Matches matches) {
    this.board = board;
    this.matches = matches;
    board.queries().criticalPath().forEach(id -> critical.put(id, critical.size()));
    for (TaskReference task : board.known()) {
      task.dependsOn().forEach(id -> link(dependents, id, task.id()));
      if (task.parent() != null) {
        link(parts, task.parent(), task.id());
      }
    }
  }

  Object draw(Fields address) {
    String around = address.optionalString("around");
    boolean isFiltered = matches.total() < board.summary().total();
    JsonObject graph = JsonObject.of("critical_length", critical.size());
    if (around != null && !isFiltered) {
      graph.with("around", chooseAround(around, Lanes.pageAsked("graph", address)));
    } else {
      chooseAfresh(isFiltered);
      graph.with("is_behind", keep(address.optionalString("drawn")));
    }
    graph.with("drawn", String.join(".", chosen.keySet().stream().map(DrawnGraph::mark).toList()));
    // The panel's task is drawn besides, so that opening one never changes the address's subject.
    Optional.ofNullable(address.optionalString("task"))
        .flatMap(board::find)
        .ifPresent(open -> chosen.put(open.id(), open));
    Set<String> bright = isFiltered ? new HashSet<>(matches.ids()) : chosen.keySet();
    List<Edge> edges = edges();
    return graph
        .with("nodes", chosen.values().stream().map(task -> node(task, bright)).toList())
        .with("edges", edges.stream().limit(MOST_EDGES).map(Edge::toJson).toList())
        .with("edges_left_out", Math.max(0, edges.size() - MOST_EDGES));
  }

  private Object chooseAround(String centre, long pageAsked) {
    board.dependents(centre).forEach(task -> link(dependents, centre, task.id()));
    List<String> nearest = choose(Stream.of(centre)).stream().flatMap(this::neighbours).toList();
    int pages = 1 + (nearest.size() - 1) / NEIGHBOURS_A_PAGE;
    long page = Math.min(pageAsked, pages);
    spreadFrom(
        nearest.stream().skip((page - 1) * NEIGHBOURS_A_PAGE).limit(NEIGHBOURS_A_PAGE),
        Integer.MAX_VALUE);
    return Map.of("id", centre, "page", page, "pages", pages);
  }

  private void chooseAfresh(boolean isFiltered) {
    if (isFiltered) {
      spreadFrom(matches.ids().stream(), 1);
      return;
    }
    spreadFrom(critical.keySet().stream().limit(CRITICAL_NODES), 1);
    // What is under way comes before what waits, and that before what is over.
    choose(
        matches.unfinished().stream().filter(task -> task.status() != Status.OPEN).map(Task::id));
    choose(matches.ids().stream());
  }

  /**
   * Prefers the tasks that the page has drawn already, so that the picture holds still. Tells
   * whether that left out any of the fresh choice.
   */
  private boolean keep(@Nullable String drawn) {
    if (drawn == null) {
      return false;
    }
    Set<String> marks = new HashSet<>(List.of(drawn.split("\\.", -1)));
    List<String> fresh = List.copyOf(chosen.keySet());
    chosen.clear();
    choose(
        Stream.concat(fresh.stream(), board.known().stream().map(TaskReference::id))
            .filter(id -> marks.contains(mark(id))));
    choose(fresh.stream());
    return !chosen.keySet().containsAll(fresh);
  }

  /** Stands for an id, as eighty of those may be too long for a URL. */
  private static String mark(String id) {
    CRC32 sum = new CRC32();
    sum.update(id.getBytes(UTF_8));
    return Long.toString(sum.getValue(), Character.MAX_RADIX);
  }

  private static void link(Map<String, List<String>> links, String from, String to) {
    links.computeIfAbsent(from, unused -> new ArrayList<>()).add(to);
  }

  /** Links are sorted only here, as few of a large plan's tasks are drawn. */
  private static Stream<String> linked(Map<String, List<String>> links, String from) {
    return links.getOrDefault(from, List.of()).stream().sorted();
  }

  private void spreadFrom(Stream<String> seeds, int steps) {
    List<TaskReference> edge = choose(seeds);
    for (int step = 0; step < steps && !edge.isEmpty(); step++) {
      edge = choose(edge.stream().flatMap(this::neighbours));
    }
  }

  /** Returns those that were new and found room. */
  private List<TaskReference> choose(Stream<String> ids) {
    List<TaskReference> added =
        ids.filter(id -> !chosen.containsKey(id))
            .distinct()
            .flatMap(id -> board.find(id).stream())
            .limit(MOST_NODES - chosen.size())
            .toList();
    added.forEach(task -> chosen.put(task.id(), task));
    return added;
  }

  /** Only a dependency that still blocks it can be missing, so the others are not looked up. */
  private Stream<String> neighbours(TaskReference task) {
    Set<String> blockers = new HashSet<>(task.blockedBy());
    return Stream.of(
            task.dependsOn().stream()
                .filter(id -> !blockers.contains(id) || board.find(id).isPresent()),
            Stream.ofNullable(task.parent()),
            linked(parts, task.id()),
            linked(dependents, task.id()))
        .flatMap(ids -> ids)
        .distinct();
  }

  private Object node(TaskReference task, Set<String> bright) {
    return task.mention()
        .with("critical", critical.containsKey(task.id()))
        .with("matches", bright.contains(task.id()))
        .with("hidden", neighbours(task).filter(id -> !chosen.containsKey(id)).count());
  }

  /**
   * In an order that no status affects, with each task's first edges before anyone's later ones.
   */
  private List<Edge> edges() {
    List<Edge> edges = new ArrayList<>();
    for (TaskReference task : chosen.values()) {
      List<String> needed =
          Stream.concat(task.dependsOn().stream(), linked(parts, task.id()))
              .distinct()
              .filter(chosen::containsKey)
              .toList();
      for (int rank = 0; rank < needed.size(); rank++) {
        TaskReference from = requireNonNull(chosen.get(needed.get(rank)));
        Integer place = critical.get(from.id());
        boolean isCritical = place != null && critical.getOrDefault(task.id(), -1) == place + 1;
        edges.add(new Edge(from, task.id(), isCritical, rank));
      }
    }
    if (edges.size() > MOST_EDGES) {
      edges.sort(Comparator.comparing(Edge::rank));
    }
    return edges;
  }

  private record Edge(TaskReference from, String to, boolean isCritical, int rank) {
    Object toJson() {
      return JsonObject.of("from", from.id())
          .with("to", to)
          .with("critical", isCritical)
          .with("met", from.state() == DisplayStatus.SUBMITTED)
          .with("part", to.equals(from.parent()));
    }
  }
}
