package dev.agentlaunchpad.board.runner;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Usage;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The time and the cost of some runs of programs. A part that is null was reported by none of them,
 * which is not zero. Immutable.
 */
public final class Spent {
  /** The total of no runs. */
  public static final Spent NOTHING = new Spent();

  private final int attempts;
  private final Duration time;
  private final @Nullable BigDecimal costUsd;
  private final int runsOfUnknownCost;
  private final int estimatedRuns;
  private final @Nullable Long inputTokens;
  private final @Nullable Long cachedTokens;
  private final @Nullable Long outputTokens;

  private Spent() {
    attempts = 0;
    time = Duration.ZERO;
    costUsd = null;
    runsOfUnknownCost = 0;
    estimatedRuns = 0;
    inputTokens = null;
    cachedTokens = null;
    outputTokens = null;
  }

  private Spent(Spent before, Usage usage, @Nullable Gate gate, Duration duration) {
    attempts = before.attempts + (gate == null ? 1 : 0);
    time = before.time.plus(duration);
    costUsd = sum(before.costUsd, usage.costUsd(), BigDecimal::add);
    runsOfUnknownCost = before.runsOfUnknownCost + (usage.lacksCostAt(gate) ? 1 : 0);
    estimatedRuns = before.estimatedRuns + (usage.isEstimate() ? 1 : 0);
    inputTokens = sum(before.inputTokens, usage.inputTokens(), Long::sum);
    cachedTokens = sum(before.cachedTokens, usage.cachedTokens(), Long::sum);
    outputTokens = sum(before.outputTokens, usage.outputTokens(), Long::sum);
  }

  /** This total and one more run. An event other than {@link EventType#RAN} adds nothing. */
  public Spent plus(Event run) {
    Usage usage = requireNonNullElse(run.usage(), Usage.UNKNOWN);
    Duration duration = requireNonNullElse(run.duration(), Duration.ZERO);
    return run.type() == EventType.RAN ? new Spent(this, usage, run.gate(), duration) : this;
  }

  /** This total and one more attempt. */
  public Spent plus(Usage usage, Duration time) {
    return new Spent(this, usage, null, time);
  }

  /** How many of the runs were attempts, as against checks, reviews and landings. */
  public int attempts() {
    return attempts;
  }

  /** How long the programs ran, added up. */
  public Duration time() {
    return time;
  }

  /** The known costs, in US dollars. */
  public @Nullable BigDecimal costUsd() {
    return costUsd;
  }

  /** How many runs {@linkplain Usage#lacksCostAt lack their cost}. */
  public int runsOfUnknownCost() {
    return runsOfUnknownCost;
  }

  /** How many runs count at {@linkplain Usage#isEstimate an estimate}. */
  public int estimatedRuns() {
    return estimatedRuns;
  }

  /** As in "$1.20", "cost unknown" or "$1.20 + 2 unknown"; empty for checks and landings alone. */
  public String costText() {
    BigDecimal dollars = costUsd();
    int unknown = runsOfUnknownCost();
    if (dollars == null) {
      return unknown == 0 ? "" : "cost unknown";
    }
    // A small cost must not look like none.
    int decimals = 2;
    while (dollars.signum() > 0 && dollars.movePointRight(decimals).compareTo(BigDecimal.ONE) < 0) {
      decimals += 2;
    }
    return "$"
        + dollars.setScale(decimals, RoundingMode.HALF_UP)
        + (estimatedRuns == 0 ? "" : " (" + estimatedRuns + " estimated)")
        + (unknown == 0 ? "" : " + " + unknown + " unknown");
  }

  /** The tokens read, apart from {@link #cachedTokens}. */
  public @Nullable Long inputTokens() {
    return inputTokens;
  }

  /** The tokens read from a cache. */
  public @Nullable Long cachedTokens() {
    return cachedTokens;
  }

  /** The tokens written. */
  public @Nullable Long outputTokens() {
    return outputTokens;
  }

  private static <T> @Nullable T sum(@Nullable T one, @Nullable T other, BinaryOperator<T> add) {
    if (one == null) {
      return other;
    }
    return other == null ? one : add.apply(one, other);
  }
}
