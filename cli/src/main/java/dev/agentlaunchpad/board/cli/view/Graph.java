package dev.agentlaunchpad.board.cli.view;

import dev.agentlaunchpad.board.Task;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Tasks and their dependencies, with the critical path marked. */
public final class Graph {
  private final Map<String, Task> tasks = new LinkedHashMap<>();
  private final List<String> criticalPath;
  private final Map<String, Integer> criticalSteps = new HashMap<>();

  public Graph(List<Task> tasks, List<String> criticalPath) {
    tasks.forEach(task -> this.tasks.put(task.id(), task));
    this.criticalPath = criticalPath;
    criticalPath.forEach(id -> criticalSteps.put(id, criticalSteps.size()));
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
