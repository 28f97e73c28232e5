package dev.agentlaunchpad.board.impl.internal.tasksfile;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.model.TaskLink;
import dev.agentlaunchpad.board.impl.internal.rules.Cycles;
import dev.agentlaunchpad.board.impl.internal.rules.WaitGraph;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Takes out the parents of a tasks file that cannot be meant as parents. The key was free for any
 * use in release 1.0, so such a file has to go on working, with a warning.
 */
final class FileParents {
  private final Map<String, TaskSpec> tasks = new LinkedHashMap<>();
  private final Consumer<String> warnings;

  private FileParents(Consumer<String> warnings) {
    this.warnings = warnings;
  }

  static List<TaskSpec> fitted(List<TaskSpec> specs, Consumer<String> warnings) {
    if (specs.stream().allMatch(spec -> spec.parent() == null)) {
      return specs;
    }
    FileParents file = new FileParents(warnings);
    specs.forEach(spec -> file.tasks.put(requireNonNull(spec.id()), spec));
    for (TaskSpec spec : specs) {
      if (spec.parent() != null && !file.tasks.containsKey(spec.parent())) {
        file.drop(requireNonNull(spec.id()), "is no task of this file");
      }
    }
    // Circles of parents alone go first, since a cycle of dependencies could hide one.
    for (List<String> circle :
        Cycles.find(file.tasks.keySet(), file::parentOf, Integer.MAX_VALUE)) {
      file.drop(circle.get(0), "would make it part of itself");
    }
    for (Set<String> children = file.childrenInCycles();
        !children.isEmpty();
        children = file.childrenInCycles()) {
      children.forEach(id -> file.drop(id, "would make tasks wait for each other"));
    }
    return List.copyOf(file.tasks.values());
  }

  private List<String> parentOf(String id) {
    return TaskLink.PARENT.targets(requireNonNull(tasks.get(id)));
  }

  private Set<String> childrenInCycles() {
    Map<String, List<String>> children = WaitGraph.childrenByParent(tasks.values());
    return new WaitGraph(tasks::get, id -> children.getOrDefault(id, List.of()))
        .childrenInCycles(tasks.keySet());
  }

  private void drop(String id, String why) {
    TaskSpec spec = requireNonNull(tasks.get(id));
    warnings.accept(
        "The parent \"" + spec.parent() + "\" of task \"" + id + "\" " + why + ", and is ignored.");
    tasks.put(id, spec.toBuilder().parent(null).build());
  }
}
