package dev.agentlaunchpad.board.impl.internal.importing;

import dev.agentlaunchpad.board.internal.Checks;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** The tasks of one file, gathered by its reader before they are fitted to a board. */
final class ImportDraft {
  final Omissions omissions = new Omissions();
  final Map<String, ImportedTask> tasks = new LinkedHashMap<>();

  /** For each subtask, the task that it is a part of. It waits for whatever that one waits for. */
  final Map<String, String> parents = new LinkedHashMap<>();

  /** For each task, the dependencies that its tool implies and the file does not list. */
  final Map<String, Set<String>> implied = new HashMap<>();

  /** The ids that hold nothing up in their own tool, though they will never be submitted here. */
  final Set<String> abandoned = new HashSet<>();

  void add(ImportedTask task) {
    if (tasks.putIfAbsent(task.id(), task) != null) {
      throw Checks.invalid("the id \"" + task.id() + "\" is used twice; make each unique.");
    }
  }

  void imply(String id, Collection<String> dependencies) {
    implied.computeIfAbsent(id, unused -> new LinkedHashSet<>()).addAll(dependencies);
  }

  /** Makes each subtask wait for the listed dependencies of the tasks above it. */
  void inheritDependencies() {
    for (String id : parents.keySet()) {
      Set<String> seen = new HashSet<>(Set.of(id));
      for (String up = parents.get(id); up != null && seen.add(up); up = parents.get(up)) {
        ImportedTask parent = tasks.get(up);
        if (parent != null && !parent.status().isFinal()) {
          imply(id, parent.spec().dependsOn());
        }
      }
    }
  }
}
