package dev.agentlaunchpad.board.impl.internal.ledger;

import dev.agentlaunchpad.board.impl.internal.model.Counter;
import dev.agentlaunchpad.board.impl.internal.model.CounterRecord;
import dev.agentlaunchpad.board.impl.internal.model.Index;
import dev.agentlaunchpad.board.impl.internal.model.Stored;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.rules.Readiness;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps what is derived from records in step with them: whom tasks wait for, and the counters. */
final class Upkeep {
  private final Ledger ledger;
  private final Map<String, CounterRecord> counted = new HashMap<>();

  /** The tasks that have become ready since they were last asked for. */
  private final List<TaskRecord> freed = new ArrayList<>();

  Upkeep(Ledger ledger) {
    this.ledger = ledger;
  }

  /** Stores a task in place of what was there, and returns it with its derived fields. */
  TaskRecord replace(@Nullable TaskRecord before, TaskRecord task) {
    boolean sameNeeds =
        before != null
            && !before.isHidden()
            && before.spec().dependsOn().equals(task.spec().dependsOn());
    TaskRecord saved =
        task.withWaitsFor(before != null && sameNeeds ? before.waitsFor() : blockerOf(task));
    ledger.put(saved);
    recount(before, saved);
    if (saved.freesDependents() != (before != null && before.freesDependents())) {
      updateDependents(saved.id(), saved.freesDependents());
    }
    return saved;
  }

  /** Notes that one record has taken the place of another. Either may be absent. */
  void recount(@Nullable Stored before, @Nullable Stored after) {
    for (CounterRecord share : Counter.of(before)) {
      counted.merge(share.key(), share.negated(), CounterRecord::plus);
    }
    for (CounterRecord share : Counter.of(after)) {
      counted.merge(share.key(), share, CounterRecord::plus);
    }
  }

  /** Stores what has been noted, and returns the tasks that have become ready, best first. */
  List<TaskRecord> finish() {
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
    List<TaskRecord> ready = new ArrayList<>(freed);
    freed.clear();
    ready.sort(Readiness.ORDER);
    return ready;
  }

  /** The last, because plans tend to be done in order and then it is the only one to wait for. */
  @Nullable String blockerOf(TaskRecord task) {
    List<String> dependencies = task.spec().dependsOn();
    for (int i = dependencies.size() - 1; i >= 0; i--) {
      if (!ledger.isSubmitted(dependencies.get(i))) {
        return dependencies.get(i);
      }
    }
    return null;
  }

  private void updateDependents(String id, boolean submitted) {
    for (TaskRecord dependent : ledger.storedTasks(Index.DEPENDENTS.under(id))) {
      if (submitted ? id.equals(dependent.waitsFor()) : dependent.waitsFor() == null) {
        TaskRecord updated = dependent.withWaitsFor(submitted ? blockerOf(dependent) : id);
        ledger.put(updated);
        if (Readiness.isReady(ledger.current(updated), ledger.now())) {
          freed.add(updated);
        }
      }
    }
  }
}
