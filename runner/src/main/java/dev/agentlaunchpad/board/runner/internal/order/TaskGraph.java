package dev.agentlaunchpad.board.runner.internal.order;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * The unfinished tasks and what waits for what. Its links and ranks are fixed when it is built.
 * After that it follows each task's progress, at a cost that does not grow with the plan.
 */
final class TaskGraph {
  private final Map<String, Task> tasks = new HashMap<>();
  private final Map<String, Rank> ranks = new HashMap<>();
  private final Map<String, List<String>> dependents = new HashMap<>();

  /** How many tasks each one still waits for. */
  private final Map<String, Integer> waits = new HashMap<>();

  private final Set<Task> ready = new TreeSet<>(order(Task::setbacks));
  private final Map<String, Task> underWay = new HashMap<>();
  private final Set<String> assignees = new HashSet<>();

  TaskGraph(List<Task> unfinished) {
    Map<String, List<String>> prerequisites = new HashMap<>();
    for (Task task : unfinished) {
      ranks.put(task.id(), new Rank(task.spec().priority(), 1));
      Set<String> blockers = new HashSet<>(task.blockedBy());
      blockers.addAll(task.inheritedBlockers());
      waits.merge(task.id(), blockers.size(), Integer::sum);
      // A blocked ancestor holds the task up, but is done after it.
      task.ancestors().forEach(blockers::remove);
      blockers.forEach(blocker -> link(blocker, task.id(), prerequisites));
      String parent = task.spec().parent();
      if (parent != null) {
        waits.merge(parent, 1, Integer::sum);
        link(task.id(), parent, prerequisites);
      }
    }
    spreadRanks(prerequisites);
    unfinished.forEach(this::put);
  }

  /** By rank, then the fewest troubles, then the board's order. Any thread may use it. */
  Comparator<Task> order(ToIntFunction<Task> troubles) {
    return Comparator.comparing(this::rank)
        .thenComparingInt(troubles)
        .thenComparingInt(task -> task.spec().priority())
        .thenComparingLong(task -> -task.spec().rewardShares())
        .thenComparing(task -> task.id().getBytes(UTF_8), Arrays::compareUnsigned);
  }

  Rank rank(Task task) {
    Rank rank = ranks.get(task.id());
    return rank != null ? rank : new Rank(task.spec().priority(), 1);
  }

  boolean has(String id) {
    return tasks.containsKey(id);
  }

  /** The open tasks that wait for no other, best first. */
  Stream<Task> ready() {
    return ready.stream();
  }

  /** The tasks that are claimed or at a gate. */
  Collection<Task> underWay() {
    return underWay.values();
  }

  int notBegun() {
    return tasks.size() - underWay.size();
  }

  /** Whether any task may be reserved for this agent. */
  boolean isAssignee(String agentId) {
    return assignees.contains(agentId);
  }

  /** The open tasks that wait for some of these and for nothing else. */
  Stream<Task> freedBy(Collection<String> ids) {
    Map<String, Integer> ending = new HashMap<>();
    ids.forEach(id -> dependentsOf(id).forEach(next -> ending.merge(next, 1, Integer::sum)));
    return ending.entrySet().stream()
        .filter(entry -> entry.getValue().equals(waits.get(entry.getKey())))
        .flatMap(entry -> Stream.ofNullable(tasks.get(entry.getKey())))
        .filter(task -> task.status() == Status.OPEN);
  }

  /** Plays the plan through, with what is under way done first. */
  List<Task> forecast() {
    Map<String, Integer> left = new HashMap<>(waits);
    Queue<Task> next =
        new PriorityQueue<>(
            Comparator.<Task, Boolean>comparing(task -> task.status() == Status.OPEN)
                .thenComparing(order(Task::setbacks)));
    next.addAll(ready);
    next.addAll(underWay.values());
    List<Task> forecast = new ArrayList<>();
    for (Task task; (task = next.poll()) != null; ) {
      // The board submits most parents itself.
      if (task.status() == Status.OPEN && task.children().total() == 0) {
        forecast.add(task);
      }
      for (String id : dependentsOf(task.id())) {
        Task dependent = tasks.get(id);
        if (left.merge(id, -1, Integer::sum) == 0
            && dependent != null
            && dependent.status() == Status.OPEN) {
          next.add(dependent);
        }
      }
    }
    return forecast;
  }

  /** Takes in a later state of one of its tasks, whose definition is the same. */
  void update(Task task) {
    Task before = tasks.remove(task.id());
    if (before == null) {
      return;
    }
    ready.remove(before);
    underWay.remove(task.id());
    if (task.status() != Status.SUBMITTED) {
      put(task);
      return;
    }
    for (String id : dependentsOf(task.id())) {
      waits.merge(id, -1, Integer::sum);
      Task dependent = tasks.get(id);
      if (dependent != null) {
        put(dependent);
      }
    }
  }

  private void put(Task task) {
    tasks.put(task.id(), task);
    if (task.assignee() != null) {
      assignees.add(task.assignee());
    }
    if (task.status() == Status.CLAIMED || task.status() == Status.IN_REVIEW) {
      underWay.put(task.id(), task);
    } else if (task.status() == Status.OPEN && waits.getOrDefault(task.id(), 0) == 0) {
      ready.add(task);
    }
  }

  private void link(String first, String then, Map<String, List<String>> prerequisites) {
    dependents.computeIfAbsent(first, id -> new ArrayList<>()).add(then);
    prerequisites.computeIfAbsent(then, id -> new ArrayList<>()).add(first);
  }

  /** Works back from the ends of the chains, without recursion, and never enters a cycle. */
  private void spreadRanks(Map<String, List<String>> prerequisites) {
    Map<String, Integer> unranked = new HashMap<>();
    Deque<String> settled = new ArrayDeque<>();
    for (String id : ranks.keySet()) {
      int count = (int) dependentsOf(id).stream().filter(ranks::containsKey).count();
      unranked.put(id, count);
      if (count == 0) {
        settled.add(id);
      }
    }
    for (String id; (id = settled.poll()) != null; ) {
      Rank rank = ranks.get(id);
      for (String earlier : prerequisites.getOrDefault(id, List.of())) {
        if (rank != null && ranks.containsKey(earlier)) {
          ranks.merge(earlier, rank, Rank::awaitedBy);
          if (unranked.merge(earlier, -1, Integer::sum) == 0) {
            settled.add(earlier);
          }
        }
      }
    }
  }

  private List<String> dependentsOf(String id) {
    return dependents.getOrDefault(id, List.of());
  }
}
