package dev.agentlaunchpad.board.impl.internal.model;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.internal.Wire;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The table of counters: totals of finished work and of the log, which a summary therefore need not
 * read.
 */
public enum Counter {
  /** For each agent, its submitted tasks and their shares. */
  EARNED(Kind.TASK),
  CANCELLED(Kind.TASK),
  /** The headings that the board has submitted. */
  HEADINGS(Kind.TASK),
  /** Runs of programs, and their milliseconds. */
  RUNS(Kind.EVENT),
  /** Those of known cost, and that in millionths of a dollar. */
  COST(Kind.EVENT),
  /** Attempts and reviews of unknown cost. */
  UNPRICED(Kind.EVENT),
  /** Runs whose cost is an estimate. */
  ESTIMATED(Kind.EVENT);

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
    if (record instanceof TaskRecord task && !task.isHidden()) {
      if (task.state() instanceof State.Submitted done) {
        return List.of(
            done.byBoard()
                ? HEADINGS.one(0)
                : new CounterRecord(EARNED, done.work().agentId(), 1, task.spec().rewardShares()));
      }
      return task.status() == Status.CANCELLED ? List.of(CANCELLED.one(0)) : List.of();
    }
    return record instanceof EventRecord event ? ofRun(event.details()) : List.of();
  }

  private static List<CounterRecord> ofRun(EventDetails run) {
    if (run.duration() == null || run.usage() == null) {
      return List.of();
    }
    CounterRecord time = RUNS.one(run.duration().toMillis());
    BigDecimal cost = run.usage().costUsd();
    if (cost != null) {
      CounterRecord paid = COST.one(cost.movePointRight(6).longValue());
      return run.usage().isEstimate() ? List.of(time, paid, ESTIMATED.one(0)) : List.of(time, paid);
    }
    return run.usage().lacksCostAt(run.gate()) ? List.of(time, UNPRICED.one(0)) : List.of(time);
  }

  private CounterRecord one(long amount) {
    return new CounterRecord(this, "", 1, amount);
  }

  /** What the keys of its records start with. */
  public String prefix() {
    return Kind.COUNTER.prefix() + Wire.word(this) + " ";
  }
}
