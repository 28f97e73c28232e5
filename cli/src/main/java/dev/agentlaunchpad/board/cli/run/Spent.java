package dev.agentlaunchpad.board.cli.run;

import static dev.agentlaunchpad.board.mcp.internal.Json.object;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.internal.Wire;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The time and the cost of some runs of programs. */
final class Spent {
  private int attempts;
  private int unknown;
  private Duration time = Duration.ZERO;
  private @Nullable BigDecimal dollars;
  private final Map<String, Long> tokens = new TreeMap<>();

  /** Takes a {@link EventType#RAN} event. */
  void add(Event run) {
    Usage usage = requireNonNullElse(run.usage(), Usage.UNKNOWN);
    BigDecimal cost = usage.costUsd();
    time = time.plus(requireNonNullElse(run.duration(), Duration.ZERO));
    attempts += run.gate() == null ? 1 : 0;
    if (cost != null) {
      dollars = cost.add(requireNonNullElse(dollars, BigDecimal.ZERO));
    } else if (run.gate() == null || run.gate() == Gate.REVIEW) {
      unknown++;
    }
    usage
        .toFields()
        .forEach(
            (key, value) -> {
              if (value instanceof Long count) {
                tokens.merge(key, count, Long::sum);
              }
            });
  }

  int attempts() {
    return attempts;
  }

  Duration time() {
    return time;
  }

  /** As in "$1.20", "cost unknown" or "$1.20 + 2 unknown"; empty for checks and landings alone. */
  String cost() {
    if (dollars == null) {
      return unknown == 0 ? "" : "cost unknown";
    }
    // A small cost must not look like none.
    int decimals = dollars.signum() > 0 && dollars.compareTo(new BigDecimal("0.01")) < 0 ? 4 : 2;
    return "$"
        + dollars.setScale(decimals, RoundingMode.HALF_UP)
        + (unknown == 0 ? "" : " + " + unknown + " unknown");
  }

  Map<String, ?> json() {
    var json =
        object(
            "attempts",
            attempts,
            "seconds",
            Wire.seconds(time),
            "cost_usd",
            dollars,
            "runs_of_unknown_cost",
            unknown);
    for (String key : List.of("input_tokens", "cached_tokens", "output_tokens")) {
      json.put(key, tokens.get(key));
    }
    return json;
  }
}
