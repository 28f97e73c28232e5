package dev.agentlaunchpad.board.impl.internal.engine;

import dev.agentlaunchpad.board.impl.internal.model.AgentRecord;
import dev.agentlaunchpad.board.impl.internal.model.Keys;
import dev.agentlaunchpad.board.impl.internal.model.Kind;
import dev.agentlaunchpad.board.impl.internal.model.Stored;
import dev.agentlaunchpad.board.impl.internal.snapshot.LogicalState;
import dev.agentlaunchpad.board.impl.internal.snapshot.PackedText;
import dev.agentlaunchpad.board.impl.internal.snapshot.Snapshot;
import dev.agentlaunchpad.board.impl.internal.snapshot.SnapshotWriter;
import dev.agentlaunchpad.board.internal.Checks;

/** Moves a whole board between a ledger and a snapshot. */
final class Snapshots {
  private Snapshots() {}

  static PackedText capture(Ledger ledger) {
    return Checks.at(
        "The snapshot",
        () ->
            SnapshotWriter.write(
                kind -> ledger.scan(kind.prefix(), Stored.class),
                ledger.meta().nextId(),
                ledger.now()));
  }

  /** Returns the number of events that the board then has. */
  static long replace(Ledger ledger, Snapshot snapshot) {
    ledger.clear();
    ledger.put(ledger.meta().withNextId(snapshot.nextId()));
    snapshot.forEach(ledger::put);
    return ledger.lastSequence();
  }

  /** Of the log, which may be far larger than the board, this reads only the comments. */
  static LogicalState fill(LogicalState state, Ledger ledger) {
    ledger.storedTasks().forEach(state::add);
    ledger.scan(Kind.AGENT.prefix(), AgentRecord.class).forEach(state::add);
    ledger.events(Keys.COMMENTS).forEach(state::add);
    return state;
  }
}
