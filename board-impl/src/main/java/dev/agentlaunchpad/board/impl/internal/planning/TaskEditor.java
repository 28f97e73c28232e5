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
import dev.agentlaunchpad.board.impl.internal.model.Origin;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.rules.Attempts;
import dev.agentlaunchpad.board.impl.internal.rules.Editing;
import dev.agentlaunchpad.board.impl.internal.workspace.WorkspaceChecks;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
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
    for (TaskSpec spec : batch.fresh().values()) {
      checkHops(spec, batch);
      Links.checkParent(ledger, spec);
    }
    create(ledger, batch, actor, task -> task);
    ledger.finish();
    Set<String> unreported = new HashSet<>(batch.fresh().keySet());
    return batch.ids().stream()
        .<Planner.Added>map(id -> new Entry(ledger.view(ledger.require(id)), unreported.remove(id)))
        .toList();
  }

  /** Stores the new tasks of a batch, each as the last argument completes it. */
  void create(
      Ledger ledger, NewTasks batch, @Nullable String actor, UnaryOperator<TaskRecord> completed) {
    Links.checkNew(ledger, batch.fresh());
    List<TaskRecord> tasks = new ArrayList<>();
    batch
        .fresh()
        .forEach(
            (id, spec) -> {
              Origin.Source source =
                  batch.isGenerated(id) ? Origin.Source.GENERATED : Origin.Source.ADDED;
              Origin origin =
                  new Origin(
                      source, actor, ledger.now(), ledger.lastSequence(), anchor(ledger, spec));
              tasks.add(completed.apply(TaskRecord.fresh(spec, origin)));
            });
    for (TaskRecord task : tasks) {
      ledger.log(EventType.ADDED, actor, ledger.save(task), null);
    }
    if (batch.nextId() != ledger.meta().nextId()) {
      ledger.put(ledger.meta().withNextId(batch.nextId()));
    }
  }

  /** Edits one task. The caller finishes the ledger, once all of its edits are made. */
  public void update(
      Ledger ledger,
      TaskRecord task,
      UnaryOperator<TaskSpec> edit,
      boolean clearsGates,
      @Nullable String actor) {
    TaskSpec before = task.spec();
    TaskSpec after = edit.apply(before);
    List<String> changed = new ArrayList<>(Editing.changedFields(before, after));
    Editing.checkStillToDo(task);
    if (changed.isEmpty() && !clearsGates) {
      Editing.checkOwnedByBoard(task, "edit");
    }
    Editing.checkOnlyUndoes(task, after);
    Editing.checkNotLeased(task);
    TaskRecord updated =
        task.isFromFile()
            ? task.withDependsOn(after.dependsOn(), ledger.now())
            : task.withSpec(after, ledger.now());
    if (clearsGates && !task.terms().equals(task.terms().cleared())) {
      updated = updated.withTerms(task.terms().cleared());
      changed.add("gates");
    }
    if (changed.isEmpty()) {
      return;
    }
    Links.checkEdit(ledger, before, after);
    if (!Objects.equals(before.repository(), after.repository())) {
      updated = updated.withOrigin(task.origin().withAnchor(anchor(ledger, after)));
    }
    ledger.log(
        EventType.UPDATED,
        actor,
        ledger.save(Attempts.attendedTo(updated)),
        String.join(", ", changed));
  }

  /** Refuses a task that would lie too many replies deep. */
  void checkHops(TaskSpec spec, NewTasks batch) {
    String answered = spec.replyTo();
    for (int hops = 1; answered != null; hops++) {
      checkDepth(spec, hops, "replies deep. End the exchange");
      TaskSpec next = batch.definitionOf(answered);
      answered = next == null ? null : next.replyTo();
    }
  }

  void checkDepth(TaskSpec spec, int depth, String unitAndAdvice) {
    if (depth > hopLimit) {
      throw new BoardException(
          ErrorCode.HOP_LIMIT,
          "\"%s\" would be more than %s %s, or ask a person."
              .formatted(Wire.clip(spec.title(), 60), hopLimit, unitAndAdvice));
    }
  }

  private @Nullable String anchor(Ledger ledger, TaskSpec spec) {
    return spec.repository() == null ? null : workspace.get().anchor(ledger, spec.repository());
  }
}
