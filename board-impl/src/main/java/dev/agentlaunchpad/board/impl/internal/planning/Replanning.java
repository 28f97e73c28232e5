package dev.agentlaunchpad.board.impl.internal.planning;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Limits;
import dev.agentlaunchpad.board.Redo;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.EventDetails;
import dev.agentlaunchpad.board.impl.internal.model.EventRecord;
import dev.agentlaunchpad.board.impl.internal.model.Index;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.model.Work;
import dev.agentlaunchpad.board.impl.internal.rules.Action;
import dev.agentlaunchpad.board.impl.internal.rules.Editing;
import dev.agentlaunchpad.board.impl.internal.rules.Gates;
import dev.agentlaunchpad.board.impl.internal.rules.Lifecycle;
import dev.agentlaunchpad.board.impl.internal.rules.Refusals;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** How a planner gives work up, or has finished work done again. */
public final class Replanning {
  private final TaskEditor editor;

  private record Result(
      @Override Task followUp,
      @Override List<String> redirected,
      @Override List<String> alreadyStarted)
      implements Redo {}

  @Inject
  Replanning(TaskEditor editor) {
    this.editor = editor;
  }

  public List<Task> cancel(
      Ledger ledger,
      List<String> taskIds,
      boolean withChildren,
      @Nullable String reason,
      @Nullable String actor) {
    Set<String> cancelled = new LinkedHashSet<>(taskIds);
    Deque<TaskRecord> parents =
        new ArrayDeque<>(withChildren ? taskIds.stream().map(ledger::require).toList() : List.of());
    while (!parents.isEmpty()) {
      for (TaskRecord child : ledger.storedChildren(parents.remove())) {
        parents.add(child.outline());
        if (!child.status().isFinal()) {
          cancelled.add(child.id());
        }
      }
    }
    for (String id : cancelled) {
      TaskRecord task = ledger.require(id);
      Gates.checkNotLanding(task);
      TaskRecord ended =
          Lifecycle.step(task, Action.CANCEL, new State.Cancelled(reason), ledger.now());
      ledger.log(
          EventType.CANCELLED, actor, ledger.save(ended), reason, EventDetails.keeping(task));
    }
    ledger.finish();
    return ledger.views(cancelled.stream().map(ledger::require).toList());
  }

  public Redo redo(Ledger ledger, TaskRecord task, String reason, @Nullable String actor) {
    if (!task.status().isFinal()) {
      throw new BoardException(
          ErrorCode.ILLEGAL_TRANSITION,
          Refusals.name(task)
              + " is not finished, so there is nothing to redo. Reject its work, or revoke its lease.");
    }
    // The task is part of each submitted ancestor, so their dependents rely on it too.
    List<TaskRecord> undone = new ArrayList<>(List.of(task));
    TaskRecord above = parentOf(ledger, task);
    for (; above != null && above.status() == Status.SUBMITTED; above = parentOf(ledger, above)) {
      undone.add(above);
    }
    TaskSpec.Builder again = sameAgain(ledger, task);
    if (above != null && !above.status().isFinal()) {
      Editing.checkStillToDo(above);
      again.parent(above.id());
    }
    NewTasks batch = new NewTasks(ledger, List.of(again.build()));
    editor.create(ledger, batch, actor, followUp -> followUp.withTerms(task.terms().inherited()));
    String id = batch.ids().get(0);
    ledger.log(
        EventType.REDONE,
        actor,
        task,
        Wire.clip("As " + id + ": " + reason, Limits.TITLE_CHARACTERS));
    ledger.log(
        EventType.REDONE,
        actor,
        ledger.require(id),
        reason,
        new EventDetails(null, lastWork(ledger, task)));
    return redirect(ledger, undone, id, actor);
  }

  /** Has the unstarted dependents of these tasks wait for the follow-up of the first. */
  private static Redo redirect(
      Ledger ledger, List<TaskRecord> undone, String followUp, @Nullable String actor) {
    Map<String, TaskRecord> dependents = new LinkedHashMap<>();
    for (TaskRecord task : undone) {
      for (TaskRecord stored : ledger.storedTasks(Index.DEPENDENTS.under(task.id()))) {
        dependents.put(stored.id(), stored);
      }
    }
    List<String> redirected = new ArrayList<>();
    List<String> started = new ArrayList<>();
    for (TaskRecord stored : dependents.values()) {
      TaskRecord dependent = ledger.current(stored);
      if (dependent.lease() != null || dependent.work() != null) {
        started.add(dependent.id());
      } else if (!dependent.status().isFinal()) {
        Set<String> dependencies = new LinkedHashSet<>();
        for (String other : dependent.spec().dependsOn()) {
          dependencies.add(other.equals(undone.get(0).id()) ? followUp : other);
        }
        dependencies.add(followUp);
        TaskRecord waiting = dependent.withDependsOn(dependencies, ledger.now());
        Links.checkEdit(ledger, dependent.spec(), waiting.spec());
        ledger.log(EventType.UPDATED, actor, ledger.save(waiting), "depends_on");
        redirected.add(dependent.id());
      }
    }
    ledger.finish();
    return new Result(
        ledger.view(ledger.require(followUp)), List.copyOf(redirected), List.copyOf(started));
  }

  private static @Nullable TaskRecord parentOf(Ledger ledger, TaskRecord task) {
    return task.spec().parent() == null ? null : ledger.find(task.spec().parent());
  }

  /** What the task answered, or was part of, may have left the board since. */
  private static TaskSpec.Builder sameAgain(Ledger ledger, TaskRecord task) {
    UnaryOperator<@Nullable String> ifThere =
        id -> id != null && ledger.find(id) != null ? id : null;
    return task.spec().toBuilder()
        .id(null)
        .dedupeKey(null)
        .assignee(task.assignee())
        .replyTo(ifThere.apply(task.spec().replyTo()))
        .parent(ifThere.apply(task.spec().parent()));
  }

  private static @Nullable Work lastWork(Ledger ledger, TaskRecord task) {
    Work work = task.work();
    for (Iterator<EventRecord> events =
            ledger.eventsOf(task, Index.ATTEMPTS).backwards().iterator();
        work == null && events.hasNext(); ) {
      work = events.next().details().work();
    }
    return work;
  }
}
