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
import dev.agentlaunchpad.board.impl.internal.model.Keys;
import dev.agentlaunchpad.board.impl.internal.model.Origin;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.rules.Cycles;
import dev.agentlaunchpad.board.impl.internal.rules.Editing;
import dev.agentlaunchpad.board.impl.internal.workspace.WorkspaceChecks;
import dev.agentlaunchpad.board.internal.TaskField;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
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
      checkKnown(spec, spec.dependsOn(), id -> batch.definitionOf(id) != null);
      checkHops(spec, batch);
    }
    // A cycle can pass through the board only if a task there already names one of the new ids.
    boolean awaited =
        fresh.keySet().stream()
            .anyMatch(id -> ledger.storedTasks(Keys.dependentsOf(id)).first() != null);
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
      Ledger ledger, TaskRecord task, Consumer<TaskSpec.Builder> edit, @Nullable String actor) {
    TaskSpec before = task.spec();
    TaskSpec.Builder builder = before.toBuilder();
    edit.accept(builder);
    TaskSpec after = builder.build();
    Editing.checkSameIdentity(before, after);
    Editing.checkStillToDo(task);
    Editing.checkOwnedByBoard(task, "edit");
    Editing.checkNotLeased(task);
    if (after.equals(before)) {
      return ledger.view(task);
    }
    Set<String> added = new LinkedHashSet<>(after.dependsOn());
    before.dependsOn().forEach(added::remove);
    if (!added.isEmpty()) {
      checkKnown(after, added, id -> ledger.find(id) != null);
      Cycles.checkNone(
          List.of(task.id()),
          id -> id.equals(task.id()) ? List.copyOf(added) : dependencies(ledger.find(id)));
    }
    TaskRecord updated = task.withSpec(after, ledger.now());
    if (!Objects.equals(before.repository(), after.repository())) {
      updated = updated.withOrigin(task.origin().withAnchor(anchor(ledger, after)));
    }
    return ledger.record(updated, EventType.UPDATED, actor, changedFields(before, after)).task();
  }

  private @Nullable String anchor(Ledger ledger, TaskSpec spec) {
    return spec.repository() == null ? null : workspace.get().anchor(ledger, spec.repository());
  }

  private void checkHops(TaskSpec spec, NewTasks batch) {
    String parent = spec.replyTo();
    if (parent != null) {
      checkKnown(spec, List.of(parent), id -> batch.definitionOf(id) != null);
    }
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

  private static void checkKnown(
      TaskSpec spec, Collection<String> references, Predicate<String> known) {
    for (String id : references) {
      if (!known.test(id)) {
        throw new BoardException(
            ErrorCode.TASK_NOT_FOUND,
            "\""
                + Wire.clip(spec.title(), 60)
                + "\" refers to \""
                + id
                + "\" in depends_on or reply_to, but there is no such task. Correct the id, or add that task with it.");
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

  private static String changedFields(TaskSpec before, TaskSpec after) {
    Map<String, Object> old = before.toFields();
    Map<String, Object> edited = after.toFields();
    return Arrays.stream(TaskField.values())
        .map(TaskField::key)
        .filter(key -> !Objects.equals(old.get(key), edited.get(key)))
        .collect(Collectors.joining(", "));
  }
}
