package dev.agentlaunchpad.board.impl.internal.review;

import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.GateTerms;
import dev.agentlaunchpad.board.impl.internal.model.Index;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.rules.Gates;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The gates of the whole board. Each attempt keeps a copy, so that no later policy weakens it. */
public final class GatePolicy {
  private GatePolicy() {}

  public static void set(Ledger ledger, Set<Gate> gates, @Nullable String actor) {
    if (gates.equals(ledger.meta().gates())) {
      return;
    }
    ledger.put(ledger.meta().withGates(gates));
    ledger.log(EventType.POLICY_CHANGED, actor, null, gates.isEmpty() ? "no gates" : words(gates));
    applyToAttempts(ledger);
  }

  /** Holds every attempt that is under way to the board's gates. */
  public static void applyToAttempts(Ledger ledger) {
    Set<Gate> gates = ledger.meta().gates();
    for (Index index :
        gates.isEmpty() ? List.<Index>of() : List.of(Index.LEASES, Index.IN_REVIEW, Index.HALTED)) {
      for (TaskRecord stored : ledger.storedTasks(index.prefix())) {
        TaskRecord task = ledger.require(stored.id());
        if (TaskRecord.isAttemptUnderWay(task.status())
            && !task.terms().agreed().containsAll(gates)) {
          ledger.save(Gates.agree(task, gates));
        }
      }
    }
  }

  /** Adds gates to a task whose lease the agent holds. */
  public static Task add(
      Ledger ledger, TaskRecord task, String agentId, Set<Gate> gates, @Nullable String target) {
    TaskRecord gated = Gates.add(task, gates, target, ledger.now());
    if (gated.terms().equals(task.terms())) {
      return ledger.view(task);
    }
    String text = words(gated.terms().added()) + (target == null ? "" : "; target " + target);
    return ledger
        .record(gated, EventType.GATES_ADDED, agentId, text.isEmpty() ? null : text)
        .task();
  }

  private static String words(Set<Gate> gates) {
    return String.join(", ", Wire.words(GateTerms.union(gates, Set.of())));
  }
}
