package dev.agentlaunchpad.board.impl.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * The dependency graph of the tasks that are not submitted: what is stranded, and what is longest.
 */
public final class Plan {
  private static final Set<Status> MOVING =
      EnumSet.of(Status.OPEN, Status.CLAIMED, Status.IN_REVIEW);

  private final Map<String, TaskRecord> tasks = new LinkedHashMap<>();
  private final Map<String, List<String>> blockers = new HashMap<>();

  private record Stranding(@Override String taskId, @Override String behind, @Override String cause)
      implements Summary.Stranded {}

  /** Adds a task with all that it waits for. Results keep the order of adding. */
  public void add(TaskRecord task, List<String> blockedBy) {

    tasks.put(task.id(), task);
    if (task.status() == Status.OPEN) {
      blockers.put(task.id(), blockedBy);
    }
  }

  public List<Summary.Stranded> stranded() {
    Map<String, Stranding> found = new HashMap<>();
    Chains chains = chains();
    for (String id : new TreeSet<>(chains.names())) {
      TaskRecord task = tasks.get(id);
      if (task == null) {
        strandBehind(id, "missing", chains, found);
      } else if (!MOVING.contains(task.status())) {
        strandBehind(id, Wire.word(task.status()), chains, found);
      }
    }
    Set<String> orderable = new HashSet<>(chains.inOrder());
    for (String id : tasks.keySet()) {
      if (!orderable.contains(id) && !found.containsKey(id)) {
        for (List<String> cycle : Cycles.find(List.of(id), this::blockersOf, 1)) {
          strandBehind(cycle.get(0), "cycle", chains, found);
        }
      }
    }
    return tasks.keySet().stream()
        .filter(found::containsKey)
        .<Summary.Stranded>map(id -> requireNonNull(found.get(id)))
        .toList();
  }

  /** Those of these tasks that wait for the root at any remove, the nearest first. */
  public static List<String> behind(
      String root, Set<String> tasks, Function<String, List<String>> blockers) {
    Map<String, Stranding> found = new LinkedHashMap<>();
    strandBehind(root, "cancelled", new Chains(tasks, blockers), found);
    found.remove(root);
    return List.copyOf(found.keySet());
  }

  public List<String> criticalPath() {
    return chains().longest(id -> requireNonNull(tasks.get(id)).status() != Status.CANCELLED);
  }

  private Chains chains() {
    return new Chains(tasks.keySet(), this::blockersOf);
  }

  private static void strandBehind(
      String root, String cause, Chains chains, Map<String, Stranding> found) {
    Deque<String> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty()) {
      for (String id : chains.dependentsOf(pending.remove())) {
        if (!found.containsKey(id)) {
          found.put(id, new Stranding(id, root, cause));
          pending.add(id);
        }
      }
    }
  }

  private List<String> blockersOf(String id) {
    return blockers.getOrDefault(id, List.of());
  }
}
