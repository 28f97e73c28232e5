package dev.agentlaunchpad.board.impl.internal.planning;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.Index;
import dev.agentlaunchpad.board.impl.internal.model.TaskLink;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.rules.Editing;
import dev.agentlaunchpad.board.impl.internal.rules.WaitGraph;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Checks the links of definitions that are about to be stored: that they lead to tasks, and in no
 * circle.
 */
public final class Links {
  private Links() {}

  static void checkNew(Ledger ledger, Map<String, TaskSpec> fresh) {
    boolean isAwaited = false;
    for (Map.Entry<String, TaskSpec> task : fresh.entrySet()) {
      String parent = task.getValue().parent();
      checkKnown(null, task.getValue(), id -> fresh.containsKey(id) || ledger.find(id) != null);
      isAwaited =
          isAwaited
              || (parent != null && !fresh.containsKey(parent))
              || ledger.storedTasks(Index.DEPENDENTS.under(task.getKey())).first() != null;
    }
    // A cycle can pass through the board only if a task there waits for one of the new ones.
    graph(fresh, isAwaited ? ledger::find : id -> null, ledger).checkNoCycle(fresh.keySet());
  }

  static void checkEdit(Ledger ledger, TaskSpec before, TaskSpec after) {
    checkKnown(before, after, id -> ledger.find(id) != null);
    boolean hasMoved = !Objects.equals(before.parent(), after.parent());
    if (hasMoved) {
      checkParent(ledger, after);
    }
    if (hasMoved || !Set.copyOf(before.dependsOn()).containsAll(after.dependsOn())) {
      String id = requireNonNull(after.id());
      graph(Map.of(id, after), ledger::find, ledger).checkNoCycle(Set.of(id));
    }
  }

  /** Refuses a parent on the board that could no longer wait for a child. */
  static void checkParent(Ledger ledger, TaskSpec child) {
    TaskRecord parent = child.parent() == null ? null : ledger.find(child.parent());
    if (parent != null) {
      Checks.at(
          "parent",
          () -> {
            Editing.checkStillToDo(parent);
            Editing.checkNotLeased(parent);
            return parent;
          });
    }
  }

  /**
   * What would wait for what, with these definitions beside or in place of the stored ones. Links
   * of submitted tasks count too: an import can bring one whose dependency is open.
   */
  public static WaitGraph graph(
      Map<String, TaskSpec> changed, Function<String, @Nullable TaskRecord> stored, Ledger ledger) {
    Map<String, List<String>> newChildren = WaitGraph.childrenByParent(changed.values());
    return new WaitGraph(
        id -> {
          TaskRecord task = changed.containsKey(id) ? null : stored.apply(id);
          return task == null ? changed.get(id) : task.spec();
        },
        id -> {
          List<String> children = new ArrayList<>(newChildren.getOrDefault(id, List.of()));
          TaskRecord task = stored.apply(id);
          for (TaskRecord child :
              task == null ? List.<TaskRecord>of() : ledger.storedChildren(task)) {
            if (!changed.containsKey(child.id())) {
              children.add(child.id());
            }
          }
          return children;
        });
  }

  /** Refuses a link to an unknown task, unless the definition had that link before. */
  private static void checkKnown(
      @Nullable TaskSpec before, TaskSpec spec, Predicate<String> known) {
    for (TaskLink link : TaskLink.values()) {
      Set<String> kept = before == null ? Set.of() : Set.copyOf(link.targets(before));
      for (String id : link.targets(spec)) {
        if (!kept.contains(id) && !known.test(id)) {
          throw new BoardException(
              ErrorCode.TASK_NOT_FOUND,
              "\"%s\" refers to \"%s\" in %s, but there is no such task. Correct the id, or add that task with it."
                  .formatted(Wire.clip(spec.title(), 60), id, link.key()));
        }
      }
    }
  }
}
