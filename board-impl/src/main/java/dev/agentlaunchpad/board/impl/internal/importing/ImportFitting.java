package dev.agentlaunchpad.board.impl.internal.importing;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.rules.Cycles;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fits a file's tasks to a board, so that none that is added waits for what cannot come. */
final class ImportFitting {
  private static final int CYCLES_AT_ONCE = 100;

  private final ImportDraft draft;
  private final Function<String, @Nullable TaskRecord> board;
  private final Omissions omissions = new Omissions();
  private final Map<String, ImportedTask> fresh = new LinkedHashMap<>();

  ImportFitting(ImportDraft draft, Function<String, @Nullable TaskRecord> board) {
    this.draft = draft;
    this.board = board;
  }

  ImportPlan plan(String format) {
    List<String> present = new ArrayList<>();
    for (ImportedTask task : draft.tasks.values()) {
      TaskRecord there = board.apply(task.id());
      if (there == null) {
        fresh.put(task.id(), task);
      } else {
        present.add(task.id());
        if (!there.spec().title().equals(task.spec().title())) {
          omissions.add(
              "Tasks whose id belongs to a task with another title on the board", task.id());
        }
      }
    }
    fresh.replaceAll((id, task) -> withKnownDependencies(task));
    untangle();
    List<String> leftOut =
        Stream.concat(omissions.sentences().stream(), draft.omissions.sentences().stream())
            .toList();
    return new ImportPlan(format, List.copyOf(fresh.values()), List.copyOf(present), leftOut);
  }

  private ImportedTask withKnownDependencies(ImportedTask task) {
    Set<String> wanted = new LinkedHashSet<>(task.spec().dependsOn());
    wanted.addAll(draft.implied.getOrDefault(task.id(), Set.of()));
    List<String> kept = new ArrayList<>();
    List<String> missing = new ArrayList<>();
    for (String id : wanted) {
      if (draft.abandoned.contains(id)) {
        omissions.add("Dependencies on cancelled or deleted tasks", task.id() + " on " + id);
      } else if (fresh.containsKey(id) || visible(id) != null) {
        kept.add(id);
      } else {
        omissions.add(
            "Dependencies on unknown tasks, for which open tasks are put on hold",
            task.id() + " on " + id);
        missing.add(id);
      }
    }
    ImportedTask fitted = task.dependingOn(kept);
    return missing.isEmpty()
        ? fitted
        : fitted.heldBecause(
            "It depended on "
                + Wire.clip(String.join(", ", missing), 1000)
                + ", which the import did not find.");
  }

  /** A cycle that the file lists is refused. One that an implied dependency closes is opened. */
  private void untangle() {
    List<List<String>> cycles;
    do {
      cycles =
          Cycles.find(fresh.keySet(), this::dependenciesOf, CYCLES_AT_ONCE).stream()
              .filter(cycle -> cycle.stream().anyMatch(fresh::containsKey))
              .toList();
      cycles.forEach(this::open);
    } while (!cycles.isEmpty());
  }

  private void open(List<String> cycle) {
    List<Integer> implied =
        IntStream.range(0, cycle.size() - 1)
            .filter(i -> isImplied(cycle.get(i), cycle.get(i + 1)))
            .boxed()
            .toList();
    if (implied.isEmpty()) {
      throw Cycles.refusal(cycle, "");
    }
    // That a task waits for its own subtask matters more than what a subtask inherits.
    int step =
        implied.stream()
            .filter(i -> draft.parents.containsKey(cycle.get(i)))
            .findFirst()
            .orElse(implied.get(0));
    ImportedTask task = requireNonNull(fresh.get(cycle.get(step)));
    String dropped = cycle.get(step + 1);
    fresh.put(
        task.id(),
        task.dependingOn(
            task.spec().dependsOn().stream().filter(id -> !id.equals(dropped)).toList()));
    omissions.add(
        "Dependencies through a subtask that would close a cycle", task.id() + " on " + dropped);
  }

  private boolean isImplied(String id, String dependency) {
    return fresh.containsKey(id)
        && !requireNonNull(draft.tasks.get(id)).spec().dependsOn().contains(dependency);
  }

  private List<String> dependenciesOf(String id) {
    ImportedTask task = fresh.get(id);
    if (task != null) {
      return task.spec().dependsOn();
    }
    TaskRecord there = visible(id);
    return there == null ? List.of() : there.spec().dependsOn();
  }

  private @Nullable TaskRecord visible(String id) {
    TaskRecord task = board.apply(id);
    return task == null || task.isHidden() ? null : task;
  }
}
