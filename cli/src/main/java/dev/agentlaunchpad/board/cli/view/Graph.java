package dev.agentlaunchpad.board.cli.view;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.operations.Obstacles;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tasks, their dependencies and their parents, with the critical path marked. */
public final class Graph {
  private final Map<String, Task> tasks = new LinkedHashMap<>();
  private final List<String> criticalPath;
  private final Map<String, Integer> criticalSteps = new HashMap<>();

  private final Obstacles obstacles;
  private final boolean isFolded;
  private final int total;

  /** A folded graph has the unfinished tasks, and the cancelled ones that they wait for. */
  public Graph(Board board, List<Task> tasks, List<String> criticalPath, boolean isFolded) {
    tasks.forEach(task -> this.tasks.put(task.id(), task));
    tasks.stream()
        .flatMap(task -> task.blockedBy().stream())
        .distinct()
        .filter(id -> !has(id))
        .forEach(id -> board.queries().find(id).ifPresent(task -> this.tasks.put(id, task)));
    this.criticalPath = criticalPath;
    criticalPath.forEach(id -> criticalSteps.put(id, criticalSteps.size()));
    Summary summary = board.queries().summary();
    this.obstacles = Obstacles.of(summary);
    this.isFolded = isFolded;
    this.total = summary.total();
  }

  /**
   * A task's dependencies, except those that are folded. One that the graph lacks is missing from
   * the board.
   */
  List<String> dependencies(Task task) {
    if (!isFolded || task.spec().dependsOn().stream().allMatch(this::has)) {
      return task.spec().dependsOn();
    }
    Set<String> awaited = new HashSet<>(task.status().isFinal() ? List.of() : task.blockedBy());
    return task.spec().dependsOn().stream().filter(id -> has(id) || awaited.contains(id)).toList();
  }

  /** What the task's status leaves unsaid; empty if nothing. */
  String remark(Task task) {
    Lease lease = task.lease();
    return TaskText.joined(
        TaskText.stage(task),
        lease == null ? "" : "held " + TaskText.timeHeld(lease),
        requireNonNullElse(obstacles.describe(task), ""));
  }

  /** The task's parent, if that is drawn. */
  @Nullable String whole(Task task) {
    String parent = task.spec().parent();
    return parent != null && has(parent) ? parent : null;
  }

  /** Says how much is left out; empty if nothing is. */
  Optional<String> foldNote() {
    int folded = isFolded ? total - tasks.size() : 0;
    return folded > 0
        ? Optional.of(Words.count(folded, "finished task") + " folded; see --all.")
        : Optional.empty();
  }

  Collection<Task> tasks() {
    return tasks.values();
  }

  List<String> criticalPath() {
    return criticalPath;
  }

  boolean has(String id) {
    return tasks.containsKey(id);
  }

  boolean isCritical(String id) {
    return criticalSteps.containsKey(id);
  }

  /** Whether the critical path goes straight from the dependency to the task. */
  boolean isCritical(String dependency, String id) {
    Integer step = criticalSteps.get(id);
    return step != null && step > 0 && criticalPath.get(step - 1).equals(dependency);
  }
}
