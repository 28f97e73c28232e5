package dev.agentlaunchpad.board.impl.internal.ledger;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.impl.internal.model.ChildCounts;
import dev.agentlaunchpad.board.impl.internal.model.Counter;
import dev.agentlaunchpad.board.impl.internal.model.CounterRecord;
import dev.agentlaunchpad.board.impl.internal.model.EventDetails;
import dev.agentlaunchpad.board.impl.internal.model.EventRecord;
import dev.agentlaunchpad.board.impl.internal.model.Index;
import dev.agentlaunchpad.board.impl.internal.model.Stored;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.model.Work;
import dev.agentlaunchpad.board.impl.internal.rules.Gates;
import dev.agentlaunchpad.board.impl.internal.rules.HandInRules;
import dev.agentlaunchpad.board.impl.internal.rules.Headings;
import dev.agentlaunchpad.board.impl.internal.rules.Readiness;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what is derived from records in step with them: whom each task waits for, the counts of its
 * children, and the counters.
 *
 * <p>A task's dependents learn of a change at once. What concerns parents waits for {@link
 * #finish}, so that a batch may be saved in any order, and no heading is submitted over half of its
 * children.
 */
final class DerivedData {
  private final Ledger ledger;
  private final Map<String, CounterRecord> counted = new HashMap<>();
  private final Map<String, ChildCounts> childChanges = new LinkedHashMap<>();

  /** Children that may have come to wait for their parent, or ceased to. */
  private final Deque<String> children = new ArrayDeque<>();

  private final Deque<String> headings = new ArrayDeque<>();
  private final Set<String> freed = new HashSet<>();

  /** A board that is loaded stays as it was, even if a heading of it could be submitted. */
  private boolean isLoading;

  DerivedData(Ledger ledger) {
    this.ledger = ledger;
  }

  /** Stores a task in place of what was there, and returns it with its derived fields. */
  TaskRecord replace(@Nullable TaskRecord before, TaskRecord task) {
    boolean sameLinks =
        before != null
            && !before.isHidden()
            && before.spec().dependsOn().equals(task.spec().dependsOn())
            && Objects.equals(before.spec().parent(), task.spec().parent());
    TaskRecord saved =
        task.withDerived(
            before != null && sameLinks ? before.waitsFor() : blockerOf(task),
            before == null ? ChildCounts.NONE : before.children());
    store(before, saved);
    count(before, -1);
    count(saved, 1);
    if (!sameLinks && saved.spec().parent() != null) {
      children.add(saved.id());
    }
    if (saved.freesDependents() != (before != null && before.freesDependents())) {
      updateDependents(saved.id(), saved.freesDependents());
    }
    return saved;
  }

  /**
   * Notes a record that is stored as it came. A task's own dependencies have to be accounted for.
   */
  void loaded(Stored record) {
    isLoading = true;
    count(record, 1);
    if (record instanceof TaskRecord task && task.spec().parent() != null) {
      children.add(task.id());
    }
  }

  /** Notes that a record has come, or with a sign of -1 that it has gone. */
  void count(@Nullable Stored record, int sign) {
    for (CounterRecord share : Counter.of(record)) {
      counted.merge(share.key(), sign < 0 ? share.negated() : share, CounterRecord::plus);
    }
    if (record instanceof TaskRecord task && !task.isHidden() && task.spec().parent() != null) {
      childChanges.merge(task.spec().parent(), ChildCounts.of(task, sign), ChildCounts::plus);
    }
  }

  /**
   * Stores what has been noted, and returns the ids of the tasks that it made ready, best first.
   */
  List<String> finish() {
    do {
      updateParents();
      updateChildren();
    } while (closeNextHeading());
    isLoading = false;
    updateCounters();
    List<TaskRecord> ready = new ArrayList<>();
    for (String id : freed) {
      TaskRecord task = ledger.find(id);
      if (task != null && Readiness.isReady(task, ledger.now())) {
        ready.add(task.outline());
      }
    }
    freed.clear();
    ready.sort(Readiness.ORDER);
    return ready.isEmpty() ? List.of() : ready.stream().map(TaskRecord::id).toList();
  }

  /**
   * The last dependency, because plans tend to be done in order and then it is the only one to wait
   * for.
   */
  @Nullable String blockerOf(TaskRecord task) {
    List<String> dependencies = task.spec().dependsOn();
    for (int i = dependencies.size() - 1; i >= 0; i--) {
      if (!ledger.isSubmitted(dependencies.get(i))) {
        return dependencies.get(i);
      }
    }
    TaskRecord parent = task.spec().parent() == null ? null : ledger.stored(task.spec().parent());
    return parent != null && parent.holdsChildren() ? parent.id() : null;
  }

  private void store(@Nullable TaskRecord before, TaskRecord task) {
    ledger.put(task);
    if (task.children().total() > 0) {
      if (before == null || before.holdsChildren() != task.holdsChildren()) {
        ledger
            .storedTasks(Index.CHILDREN.under(task.id()))
            .forEach(child -> children.add(child.id()));
      }
      if (!isLoading && Headings.isFinished(task)) {
        headings.add(task.id());
      }
    }
  }

  private void derive(TaskRecord task, @Nullable String waitsFor, ChildCounts counts) {
    TaskRecord updated = task.withDerived(waitsFor, counts);
    store(task, updated);
    if (!isLoading && task.isWaiting() && !updated.isWaiting()) {
      freed.add(task.id());
    }
  }

  private void updateDependents(String id, boolean submitted) {
    for (TaskRecord dependent : ledger.storedTasks(Index.DEPENDENTS.under(id))) {
      if (submitted ? id.equals(dependent.waitsFor()) : dependent.waitsFor() == null) {
        derive(dependent, submitted ? blockerOf(dependent) : id, dependent.children());
      }
    }
  }

  private void updateParents() {
    for (Map.Entry<String, ChildCounts> change : childChanges.entrySet()) {
      TaskRecord parent = change.getValue().isZero() ? null : ledger.stored(change.getKey());
      if (parent != null) {
        derive(
            isLoading ? parent : HandInRules.gainingChildren(parent),
            parent.waitsFor(),
            parent.children().plus(change.getValue()));
      }
    }
    childChanges.clear();
  }

  private void updateChildren() {
    while (!children.isEmpty()) {
      TaskRecord child = ledger.stored(children.remove());
      String blocker = child == null ? null : blockerOf(child);
      if (child != null && !Objects.equals(blocker, child.waitsFor())) {
        derive(child, blocker, child.children());
      }
    }
  }

  private boolean closeNextHeading() {
    while (!headings.isEmpty()) {
      TaskRecord task = ledger.find(headings.remove());
      if (task != null
          && Headings.isFinished(Gates.agree(task, ledger.meta().gates()))
          && !wasClaimed(task)) {
        TaskRecord closed = ledger.save(Headings.close(task, ledger.now()));
        Work work = requireNonNull(closed.work());
        ledger.append(
            EventType.SUBMITTED, work.agentId(), closed, work.summary(), EventDetails.NONE);
        return true;
      }
    }
    return false;
  }

  private boolean wasClaimed(TaskRecord task) {
    for (EventRecord event : ledger.eventsOf(task, Index.HISTORY)) {
      if (event.type() == EventType.CLAIMED) {
        return true;
      }
    }
    return false;
  }

  private void updateCounters() {
    for (CounterRecord change : counted.values()) {
      CounterRecord total =
          ledger.get(change.key()) instanceof CounterRecord stored ? stored.plus(change) : change;
      if (total.count() == 0) {
        ledger.remove(total.key());
      } else {
        ledger.put(total);
      }
    }
    counted.clear();
  }
}
