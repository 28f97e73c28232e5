package dev.agentlaunchpad.board.impl.internal.planning;

import dagger.Lazy;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Planner;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.ledger.BoardSettings;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.Index;
import dev.agentlaunchpad.board.impl.internal.model.Origin;
import dev.agentlaunchpad.board.impl.internal.model.TaskLink;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.rules.Attempts;
import dev.agentlaunchpad.board.impl.internal.rules.Cycles;
import dev.agentlaunchpad.board.impl.internal.rules.Editing;
import dev.agentlaunchpad.board.impl.internal.workspace.WorkspaceChecks;
import dev.agentlaunchpad.board.internal.TaskField;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** Adding tasks and editing their definitions. */
public final class TaskEditor {
  private final int hopLimit;
  private final Lazy<WorkspaceChecks> workspace;

  private record Entry(@Override Task task, @Override boolean isNew) implements Planner.Added {}

  @Inject
  TaskEditor(BoardSettings settings, Lazy<WorkspaceChecks> workspace) {
    this.hopLimit = settings.hopLimit();
    this.workspace = workspace;
  }

  public List<Planner.Added> add(Ledger ledger, List<TaskSpec> specs, @Nullable String actor) {
    NewTasks batch = new NewTasks(ledger, specs);
    Map<String, TaskSpec> fresh = batch.fresh();
    for (TaskSpec spec : fresh.values()) {
      checkKnown(null, spec, id -> batch.definitionOf(id) != null);
      checkHops(spec, batch);
    }
    // A cycle can pass through the board only if a task there already names one of the new ids.
    boolean awaited =
        fresh.keySet().stream()
            .anyMatch(id -> ledger.storedTasks(Index.DEPENDENTS.under(id)).first() != null);
    Cycles.checkNone(
        fresh.keySet(), id -> dependencies(awaited ? batch.definitionOf(id) : fresh.get(id)));
    List<TaskRecord> tasks = new ArrayList<>();
    fresh.forEach(
        (id, spec) -> {
          Origin.Source source =
              batch.isGenerated(id) ? Origin.Source.GENERATED : Origin.Source.ADDED;
          tasks.add(
              TaskRecord.fresh(
                  spec,
                  new Origin(
                      source, actor, ledger.now(), ledger.lastSequence(), anchor(ledger, spec))));
        });
    for (TaskRecord task : tasks) {
      ledger.log(EventType.ADDED, actor, ledger.save(task), null);
    }
    if (batch.nextId() != ledger.meta().nextId()) {
      ledger.put(ledger.meta().withNextId(batch.nextId()));
    }
    Set<String> unreported = new HashSet<>(fresh.keySet());
    return batch.ids().stream()
        .<Planner.Added>map(id -> new Entry(ledger.view(ledger.require(id)), unreported.remove(id)))
        .toList();
  }

  public Task update(
      Ledger ledger, TaskRecord task, UnaryOperator<TaskSpec> edit, @Nullable String actor) {
    TaskSpec before = task.spec();
    TaskSpec after = edit.apply(before);
    List<TaskField> changed = Editing.changedFields(before, after);
    Editing.checkStillToDo(task);
    Editing.checkOwnedByBoard(task, "edit");
    Editing.checkNotLeased(task);
    if (changed.isEmpty()) {
      return ledger.view(task);
    }
    checkKnown(before, after, id -> ledger.find(id) != null);
    Set<String> added = new LinkedHashSet<>(after.dependsOn());
    before.dependsOn().forEach(added::remove);
    if (!added.isEmpty()) {

      Cycles.checkNone(
          List.of(task.id()),
          id -> id.equals(task.id()) ? List.copyOf(added) : dependencies(ledger.find(id)));
    }
    TaskRecord updated = Attempts.attendedTo(task.withSpec(after, ledger.now()));
    if (!Objects.equals(before.repository(), after.repository())) {
      updated = updated.withOrigin(task.origin().withAnchor(anchor(ledger, after)));
    }
    return ledger
        .record(
            updated,
            EventType.UPDATED,
            actor,
            changed.stream().map(TaskField::key).collect(Collectors.joining(", ")))
        .task();
  }

  private @Nullable String anchor(Ledger ledger, TaskSpec spec) {
    return spec.repository() == null ? null : workspace.get().anchor(ledger, spec.repository());
  }

  private void checkHops(TaskSpec spec, NewTasks batch) {
    String parent = spec.replyTo();

    for (int hops = 1; parent != null; hops++) {
      if (hops > hopLimit) {
        throw new BoardException(
            ErrorCode.HOP_LIMIT,
            "\""
                + Wire.clip(spec.title(), 60)
                + "\" would be more than "
                + hopLimit
                + " replies deep. End the exchange, or ask a person.");
      }
      TaskSpec answered = batch.definitionOf(parent);
      parent = answered == null ? null : answered.replyTo();
    }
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
              "\""
                  + Wire.clip(spec.title(), 60)
                  + "\" refers to \""
                  + id
                  + "\" in "
                  + link.key()
                  + ", but there is no such task. Correct the id, or add that task with it.");
        }
      }
    }
  }

  private static List<String> dependencies(@Nullable TaskSpec spec) {
    return spec == null ? List.of() : spec.dependsOn();
  }

  /** Those of a submitted task count too: an import can bring one whose dependency is open. */
  private static List<String> dependencies(@Nullable TaskRecord task) {
    return task == null ? List.of() : task.spec().dependsOn();
  }
}
