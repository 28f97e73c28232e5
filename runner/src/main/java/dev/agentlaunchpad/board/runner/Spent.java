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
 * which is not zero.
 *
 * @param attempts how many of the runs were attempts, as against checks, reviews and landings
 * @param time how long the programs ran, added up
 * @param costUsd the known costs, in US dollars
 * @param runsOfUnknownCost how many runs {@linkplain Usage#lacksCostAt lack their cost}
 * @param estimatedRuns how many runs count at {@linkplain Usage#isEstimate an estimate}
 * @param inputTokens the tokens read, apart from the cached ones
 * @param cachedTokens the tokens read from a cache
 * @param outputTokens the tokens written
 */
public record Spent(
    int attempts,
    Duration time,
    @Nullable BigDecimal costUsd,
    int runsOfUnknownCost,
    int estimatedRuns,
    @Nullable Long inputTokens,
    @Nullable Long cachedTokens,
    @Nullable Long outputTokens) {
  /** The total of no runs. */
  public static final Spent NOTHING = new Spent(0, Duration.ZERO, null, 0, 0, null, null, null);

  /** This total and one more run. An event other than {@link EventType#RAN} adds nothing. */
  public Spent plus(Event run) {
    Usage usage = requireNonNullElse(run.usage(), Usage.UNKNOWN);
    Duration duration = requireNonNullElse(run.duration(), Duration.ZERO);
    return run.type() == EventType.RAN ? plus(usage, run.gate(), duration) : this;
  }

  /** This total and one more attempt. */
  public Spent plus(Usage usage, Duration time) {
    return plus(usage, null, time);
  }

  private Spent plus(Usage usage, @Nullable Gate gate, Duration duration) {
    return new Spent(
        attempts + (gate == null ? 1 : 0),
        time.plus(duration),
        sum(costUsd, usage.costUsd(), BigDecimal::add),
        runsOfUnknownCost + (usage.lacksCostAt(gate) ? 1 : 0),
        estimatedRuns + (usage.isEstimate() ? 1 : 0),
        sum(inputTokens, usage.inputTokens(), Long::sum),
        sum(cachedTokens, usage.cachedTokens(), Long::sum),
        sum(outputTokens, usage.outputTokens(), Long::sum));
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

  private static <T> @Nullable T sum(@Nullable T one, @Nullable T other, BinaryOperator<T> add) {
    if (one == null) {
      return other;
    }
    return other == null ? one : add.apply(one, other);
  }
}
