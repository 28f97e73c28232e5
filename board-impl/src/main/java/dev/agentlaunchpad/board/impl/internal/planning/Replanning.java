package dev.agentlaunchpad.board.impl.internal.planning;

import dev.agentlaunchpad.board.BlockCause;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Limits;
import dev.agentlaunchpad.board.Redo;
import dev.agentlaunchpad.board.Revert;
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
import java.util.Collection;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** How a planner gives work up, or has finished work done again or undone. */
public final class Replanning {
  private final TaskEditor editor;

  private record Redone(
      @Override Task followUp,
      @Override List<String> redirected,
      @Override List<String> alreadyStarted)
      implements Redo {}

  private record Reverted(
      @Override Task followUp,
      @Override List<String> blocked,
      @Override List<String> alreadyStarted)
      implements Revert {}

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
    List<TaskRecord> undone = withSubmittedAncestors(ledger, task);
    TaskRecord above = parentOf(ledger, undone.get(undone.size() - 1));
    TaskSpec.Builder again = sameAgain(ledger, task);
    TaskRecord revert = revertOf(ledger, task);
    if (revert != null) {
      again.dependsOn(
          Stream.concat(task.spec().dependsOn().stream(), Stream.of(revert.id())).toList());
    }
    if (above != null && !above.status().isFinal()) {
      Editing.checkStillToDo(above);
      again.parent(above.id());
    }
    String id = addFollowUp(ledger, task, again, actor);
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
    Redo redo = redirect(ledger, undone, id, actor);
    for (String dependent : redo.redirected()) {
      TaskRecord waiting = ledger.require(dependent);
      if (waiting.state() instanceof State.Blocked hold
          && hold.cause() == BlockCause.REVERTED
          && !dependsOnReverted(ledger, waiting)) {
        Blocking.unblock(ledger, waiting, id + " does " + task.id() + " again.", actor);
      }
    }
    return redo;
  }

  public Revert revert(Ledger ledger, TaskRecord task, String reason, @Nullable String actor) {
    TaskSpec spec = task.spec();
    TaskSpec.Builder undo =
        TaskSpec.builder("Revert \"" + Wire.clip(spec.title(), Limits.TITLE_CHARACTERS - 20) + "\"")
            .reverts(task.id())
            .description(whatToUndo(ledger, task) + "\n\n" + reason)
            .priority(Math.min(spec.priority(), 1))
            .withoutShares()
            .labels(spec.labels())
            .paths(spec.paths())
            .repository(spec.repository())
            .review(spec.review());
    String id = addFollowUp(ledger, task, undo, actor);
    ledger.log(
        EventType.REVERTED,
        actor,
        task,
        Wire.clip("By " + id + ": " + reason, Limits.TITLE_CHARACTERS));
    List<String> blocked = new ArrayList<>();
    List<String> started = new ArrayList<>();
    for (TaskRecord dependent : dependents(ledger, withSubmittedAncestors(ledger, task))) {
      if (isStarted(dependent)) {
        started.add(dependent.id());
      } else if (dependent.status() == Status.OPEN) {
        TaskRecord open = ledger.require(dependent.id());
        blocked.add(Blocking.block(ledger, open, BlockCause.REVERTED, lacks(task, id), actor).id());
      }
    }
    ledger.finish();
    return new Reverted(
        ledger.view(ledger.require(id)), List.copyOf(blocked), List.copyOf(started));
  }

  /** The words of a revert's brief, or a refusal. */
  private static String whatToUndo(Ledger ledger, TaskRecord task) {
    Work work = task.status() == Status.SUBMITTED ? task.work() : null;
    if (work == null || work.commitHash() == null) {
      String why =
          work != null
              ? " was done without a commit"
              : " is " + Wire.word(task.status()) + ", not done";
      throw new BoardException(
          ErrorCode.ILLEGAL_TRANSITION,
          Refusals.name(task) + why + ", so there is nothing to revert.");
    }
    TaskRecord earlier = revertOf(ledger, task);
    if (earlier != null) {
      throw new BoardException(
          ErrorCode.CONFLICT, Refusals.name(task) + " has a revert already: " + earlier.id() + ".");
    }
    return "Undo the work of task %s, and keep all other work.\n".formatted(task.id())
        + (work.landedCommit() != null
            ? "It landed as commit " + work.landedCommit()
            : "Its last commit is " + work.commitHash())
        + ".";
  }

  private static boolean dependsOnReverted(Ledger ledger, TaskRecord task) {
    return task.spec().dependsOn().stream()
        .map(ledger::find)
        .anyMatch(other -> other != null && revertOf(ledger, other) != null);
  }

  private static String lacks(TaskRecord task, String revertId) {
    return "It depends on %s, which %s reverts. Redo %1$s, or unblock this task to go on without that work."
        .formatted(task.id(), revertId);
  }

  public static List<TaskRecord> followUps(Ledger ledger, String taskId) {
    List<TaskRecord> tasks = new ArrayList<>();
    ledger
        .storedTasks(Index.FOLLOW_UPS.under(taskId))
        .forEach(stored -> tasks.add(ledger.current(stored)));
    return tasks;
  }

  private static @Nullable TaskRecord revertOf(Ledger ledger, TaskRecord task) {
    return followUps(ledger, task.id()).stream()
        .filter(other -> other.spec().reverts() != null && other.status() != Status.CANCELLED)
        .findFirst()
        .orElse(null);
  }

  private String addFollowUp(
      Ledger ledger, TaskRecord task, TaskSpec.Builder spec, @Nullable String actor) {
    NewTasks batch = new NewTasks(ledger, List.of(spec.build()));
    editor.create(ledger, batch, actor, followUp -> followUp.withTerms(task.terms().inherited()));
    return batch.ids().get(0);
  }

  /** The task is part of each submitted ancestor, so their dependents rely on it too. */
  private static List<TaskRecord> withSubmittedAncestors(Ledger ledger, TaskRecord task) {
    return Stream.concat(
            Stream.of(task),
            ledger.ancestors(task).stream().takeWhile(above -> above.status() == Status.SUBMITTED))
        .toList();
  }

  private static Collection<TaskRecord> dependents(Ledger ledger, List<TaskRecord> tasks) {
    Map<String, TaskRecord> dependents = new LinkedHashMap<>();
    for (TaskRecord task : tasks) {
      for (TaskRecord stored : ledger.storedTasks(Index.DEPENDENTS.under(task.id()))) {
        dependents.put(stored.id(), ledger.current(stored));
      }
    }
    return dependents.values();
  }

  private static boolean isStarted(TaskRecord task) {
    return task.lease() != null || task.work() != null;
  }

  /** Has the unstarted dependents of these tasks wait for the follow-up of the first. */
  private static Redo redirect(
      Ledger ledger, List<TaskRecord> undone, String followUp, @Nullable String actor) {

    List<String> redirected = new ArrayList<>();
    List<String> started = new ArrayList<>();
    for (TaskRecord dependent : dependents(ledger, undone)) {
      if (isStarted(dependent)) {
        started.add(dependent.id());
      } else if (!dependent.status().isFinal()) {
        Set<String> dependencies = new LinkedHashSet<>();
        for (String other : dependent.spec().dependsOn()) {
          dependencies.add(other.equals(undone.get(0).id()) ? followUp : other);
        }
        dependencies.add(followUp);
        TaskRecord waiting = dependent.withDependsOn(dependencies, ledger.now());
        ledger.log(EventType.UPDATED, actor, ledger.save(waiting), "depends_on");
        redirected.add(dependent.id());
      }
    }
    ledger.finish();
    if (!redirected.isEmpty()) {
      // Every new link leads to the follow-up, so one walk from there finds any new cycle.
      Links.graph(Map.of(), ledger::find, ledger).checkNoCycle(List.of(followUp));
    }
    return new Redone(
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
        .redoes(task.id())
        .reverts(ifThere.apply(task.spec().reverts()))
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
