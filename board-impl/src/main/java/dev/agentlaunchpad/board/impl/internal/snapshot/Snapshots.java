package dev.agentlaunchpad.board.impl.internal.snapshot;

import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.AgentRecord;
import dev.agentlaunchpad.board.impl.internal.model.Index;
import dev.agentlaunchpad.board.impl.internal.model.Kind;
import dev.agentlaunchpad.board.impl.internal.review.GatePolicy;
import dev.agentlaunchpad.board.internal.Checks;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;

/** Moves a whole board between a ledger and a snapshot. */
public final class Snapshots {
  /** The share of a snapshot that is done when its last record is written. */
  private static final double BEFORE_DIGEST = 0.9;

  private Snapshots() {}

  public static PackedText capture(Ledger ledger, Runnable eachRecord) {
    return Checks.at(
        "The snapshot",
        () -> SnapshotWriter.write(ledger::all, ledger.meta(), ledger.now(), eachRecord));
  }

  /** What reports a snapshot's progress when run for each record. It costs a count of the tasks. */
  public static Runnable pace(Ledger ledger, DoubleConsumer progress) {
    progress.accept(0);
    double total =
        ledger.storedTasks().count()
            + ledger.scan(Kind.AGENT.prefix(), AgentRecord.class).count()
            + ledger.lastSequence();
    AtomicLong done = new AtomicLong();
    return () -> progress.accept(BEFORE_DIGEST * done.incrementAndGet() / total);
  }

  /** Returns the number of events that the board then has. */
  public static long replace(Ledger ledger, Snapshot snapshot) {
    ledger.clear();
    ledger.put(ledger.meta().withNextId(snapshot.nextId()).withGates(snapshot.gates()));
    snapshot.forEach(ledger::load);
    ledger.finish();
    // A hand edit may have given the board gates that its attempts do not name.
    GatePolicy.applyToAttempts(ledger);
    return ledger.lastSequence();
  }

  /** Of the log, which may be far larger than the board, this reads only the comments. */
  public static LogicalState fill(LogicalState state, Ledger ledger) {
    state.add(ledger.meta());
    ledger.storedTasks().forEach(state::add);
    ledger.scan(Kind.AGENT.prefix(), AgentRecord.class).forEach(state::add);
    ledger.events(Index.COMMENTS.prefix()).forEach(state::add);
    return state;
  }
}
