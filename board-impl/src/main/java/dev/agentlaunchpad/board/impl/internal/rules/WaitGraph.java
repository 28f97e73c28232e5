package dev.agentlaunchpad.board.impl.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.PlanShape;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.model.TaskLink;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What waits for what, through dependencies and parents.
 *
 * <p>Each task is two nodes. Its start waits for the end of its dependencies and the start of its
 * parent; its end waits for its start and the end of its children. So a parent and a child do not
 * wait for each other, unless one of them also depends on the other.
 */
public final class WaitGraph {
  private static final String START = "<";
  private static final String END = ">";

  private final Function<String, @Nullable TaskSpec> definitions;
  private final Function<String, List<String>> children;

  public WaitGraph(
      Function<String, @Nullable TaskSpec> definitions, Function<String, List<String>> children) {
    this.definitions = definitions;
    this.children = children;
  }

  /** The graph of just these tasks, which are given by id. */
  public static WaitGraph of(Map<String, TaskSpec> tasks) {
    Map<String, List<String>> children = childrenByParent(tasks.values());
    return new WaitGraph(tasks::get, id -> children.getOrDefault(id, List.of()));
  }

  /** The ids of these tasks, by the parent that they name. */
  public static Map<String, List<String>> childrenByParent(Collection<TaskSpec> tasks) {
    Map<String, List<String>> children = new HashMap<>();
    for (TaskSpec task : tasks) {
      if (task.parent() != null) {
        children
            .computeIfAbsent(task.parent(), parent -> new ArrayList<>())
            .add(requireNonNull(task.id()));
      }
    }
    return children;
  }

  /** The shape of these unfinished tasks, which have their ids, by the links among them. */
  public static PlanShape shapeOf(List<TaskSpec> unfinished) {
    Map<String, TaskSpec> tasks = new LinkedHashMap<>();
    unfinished.forEach(task -> tasks.put(requireNonNull(task.id()), task));
    WaitGraph graph = of(tasks);
    Set<String> nodes = new LinkedHashSet<>();
    Set<String> working = new HashSet<>();
    tasks.forEach(
        (id, task) -> {
          Collections.addAll(nodes, START + id, END + id);
          if (graph.children.apply(id).isEmpty() || !Headings.asksNothing(task)) {
            working.add(END + id);
          }
        });
    List<String> chain = new Chains(nodes, graph::awaited).longest(working::contains);
    return new Shape(working.size(), chain.stream().map(node -> node.substring(1)).toList());
  }

  private record Shape(@Override int size, @Override List<String> longestChain)
      implements PlanShape {}

  /** Refuses tasks that would wait in a circle. */
  public void checkNoCycle(Collection<String> starts) {
    for (List<String> cycle : cycles(starts, 1)) {
      String child = childIn(cycle);
      throw Cycles.refusal(
          idsOf(cycle), child == null ? "" : ", or the parent of \"" + child + "\"");
    }
  }

  /** The ids along each of up to {@code limit} cycles. */
  public List<List<String>> idsOfCycles(Collection<String> starts, int limit) {
    return cycles(starts, limit).stream().map(WaitGraph::idsOf).toList();
  }

  /** What a task's definition says that makes one task wait for another. */
  public record Link(String holder, TaskLink kind, String target) {}

  /** The links of each of some cycles; none if there is no cycle. */
  public List<List<Link>> linksOfCycles(Collection<String> starts) {
    return cycles(starts, 1000).stream().map(WaitGraph::linksOf).toList();
  }

  private static List<Link> linksOf(List<String> cycle) {
    List<Link> links = new ArrayList<>();
    for (int i = 1; i < cycle.size(); i++) {
      String from = cycle.get(i - 1).substring(1);
      String to = cycle.get(i).substring(1);
      boolean toEnd = cycle.get(i).startsWith(END);
      if (cycle.get(i - 1).startsWith(START)) {
        links.add(new Link(from, toEnd ? TaskLink.DEPENDS_ON : TaskLink.PARENT, to));
      } else if (toEnd) {
        links.add(new Link(to, TaskLink.PARENT, from));
      }
    }
    return links;
  }

  private List<List<String>> cycles(Collection<String> starts, int limit) {
    return Cycles.find(starts.stream().map(END::concat).toList(), this::awaited, limit);
  }

  private List<String> awaited(String node) {
    String id = node.substring(1);
    TaskSpec spec = definitions.apply(id);
    if (spec == null) {
      return List.of();
    }
    boolean isEnd = node.startsWith(END);
    List<String> awaited = new ArrayList<>();
    String start = isEnd ? id : spec.parent();
    if (start != null) {
      awaited.add(START + start);
    }
    (isEnd ? children.apply(id) : spec.dependsOn()).forEach(other -> awaited.add(END + other));
    return awaited;
  }

  /** Only a parent and its child are linked start to start, or end to end. */
  private static @Nullable String childIn(List<String> cycle) {
    for (int i = 1; i < cycle.size(); i++) {
      if (cycle.get(i - 1).charAt(0) == cycle.get(i).charAt(0)) {
        return cycle.get(cycle.get(i).startsWith(END) ? i : i - 1).substring(1);
      }
    }
    return null;
  }

  private static List<String> idsOf(List<String> cycle) {
    List<String> ids = new ArrayList<>();
    for (String node : cycle) {
      if (ids.isEmpty() || !ids.get(ids.size() - 1).equals(node.substring(1))) {
        ids.add(node.substring(1));
      }
    }
    return ids.size() == 1 ? List.of(ids.get(0), ids.get(0)) : ids;
  }
}
