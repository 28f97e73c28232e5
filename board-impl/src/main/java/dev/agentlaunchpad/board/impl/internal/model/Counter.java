package dev.agentlaunchpad.board.impl.internal.model;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The table of counters: totals of finished work, which a summary therefore need not read. */
public enum Counter {
  /** For each agent, its submitted tasks and their shares. */
  EARNED(Kind.TASK),
  CANCELLED(Kind.TASK);

  private final Kind source;

  Counter(Kind source) {
    this.source = source;
  }

  /** The kind of record that it counts. */
  public Kind source() {
    return source;
  }

  /** What this record adds to the counters. */
  public static List<CounterRecord> of(@Nullable Stored record) {
    if (!(record instanceof TaskRecord task) || task.isHidden()) {
      return List.of();
    }
    if (task.state() instanceof State.Submitted submitted) {
      return List.of(
          new CounterRecord(EARNED, submitted.work().agentId(), 1, task.spec().rewardShares()));
    }
    return task.status() == Status.CANCELLED
        ? List.of(new CounterRecord(CANCELLED, "", 1, 0))
        : List.of();
  }

  /** What the keys of its records start with. */
  public String prefix() {
    return Kind.COUNTER.prefix() + Wire.word(this) + " ";
  }
}
