package dev.agentlaunchpad.board.impl.internal.snapshot;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.impl.internal.model.AgentRecord;
import dev.agentlaunchpad.board.impl.internal.model.ChildCounts;
import dev.agentlaunchpad.board.impl.internal.model.EventRecord;
import dev.agentlaunchpad.board.impl.internal.model.Origin;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.Stored;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.internal.Checks;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What one pass over a snapshot learns of its records as a whole. It refuses only what no board
 * could hold: a tasks file may name unknown tasks and cycles, so its tasks may here too.
 */
final class SnapshotCheck implements Consumer<Stored> {
  private final IdNumbers ids = new IdNumbers();
  private final BitSet listed = new BitSet();
  private final BitSet freesDependents = new BitSet();
  private final Dependencies ownDependencies = new Dependencies(ids, "depends on");
  private final Dependencies parents = new Dependencies(ids, "has the parent");
  private final List<TaskRecord> leased = new ArrayList<>();
  private final Set<String> agents = new HashSet<>();
  private long[] sequences = new long[16];
  private int events;
  private @Nullable Instant lastEventAt;

  @Override
  public void accept(Stored record) {
    if (record instanceof TaskRecord task) {
      addTask(task);
    } else if (record instanceof EventRecord event) {
      addEvent(event);
    } else if (record instanceof AgentRecord agent && !agents.add(agent.id())) {
      throw Checks.invalid("the agent \"" + agent.id() + "\" is listed twice; keep one.");
    }
  }

  private void addTask(TaskRecord task) {
    int number = ids.numberOf(task.id());
    if (listed.get(number)) {
      throw Checks.invalid("an earlier task has this id too; make each unique.");
    }
    listed.set(number);
    freesDependents.set(number, task.freesDependents());
    if (!task.isFromFile() && !task.isHidden() && !task.spec().dependsOn().isEmpty()) {
      ownDependencies.add(number, task.spec().dependsOn());
    }
    if (task.spec().parent() != null && !task.isHidden()) {
      parents.add(number, List.of(task.spec().parent()));
    }
    if (task.lease() != null && !task.isHidden()) {
      leased.add(task);
    }
  }

  private void addEvent(EventRecord event) {
    if (events > 0 && event.sequence() <= sequences[events - 1]) {
      throw Checks.invalid(
          "seq must be more than "
              + sequences[events - 1]
              + ", that of the event before; or leave it out.");
    }
    if (events == sequences.length) {
      sequences = Arrays.copyOf(sequences, 2 * events);
    }
    sequences[events++] = event.sequence();
    lastEventAt = event.time();
  }

  void checkDependencies() {
    ownDependencies.check(listed);
    parents.check(listed);
  }

  void checkLeases(Instant now) {
    Map<String, String> held = new HashMap<>();
    for (TaskRecord task : leased) {
      State.Claimed lease = requireNonNull(task.lease());
      String other = lease.isLive(now) ? held.put(lease.agentId(), task.id()) : null;
      if (other != null) {
        throw Checks.invalid(
            "tasks: \"%s\" holds live leases on both \"%s\" and \"%s\"; an agent holds one at most."
                .formatted(lease.agentId(), other, task.id()));
      }
    }
  }

  @Nullable Instant lastEventAt() {
    return lastEventAt;
  }

  /** The record with its derived field set, and with the gaps that deleted events left closed. */
  Stored fitted(Stored record) {
    if (record instanceof EventRecord event) {
      return new EventRecord(
          eventsUpTo(event.sequence()),
          event.time(),
          event.type(),
          event.actor(),
          event.taskId(),
          event.status(),
          event.text(),
          event.details());
    }
    if (record instanceof TaskRecord task) {
      Origin origin = task.origin();
      String waitsFor =
          task.spec().dependsOn().stream()
              .filter(id -> !freesDependents.get(ids.numberOf(id)))
              .findFirst()
              .orElse(null);
      return task.withDerived(waitsFor, ChildCounts.NONE)
          .withOrigin(
              new Origin(
                  origin.source(),
                  origin.createdBy(),
                  origin.createdAt(),
                  eventsUpTo(origin.afterEvent()),
                  origin.anchor()));
    }
    return record;
  }

  private long eventsUpTo(long sequence) {
    int index = Arrays.binarySearch(sequences, 0, events, sequence);
    return index >= 0 ? index + 1 : -index - 1;
  }
}
