package dev.agentlaunchpad.board.runner.internal.lease;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.runner.RunOption;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.agent.AgentProgram;
import dev.agentlaunchpad.board.runner.internal.agent.AgentRun;
import dev.agentlaunchpad.board.runner.internal.agent.AgentSpec;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a run's agents have spent, in dollars and in tokens, against what they may. Not thread-safe.
 */
public final class Budget {
  private final Meter dollars;
  private final Meter tokens;

  public Budget(RunSettings settings) {
    Long mostTokens = settings.options().get(RunOption.TOKEN_BUDGET);
    dollars = new Meter(settings.options().get(RunOption.BUDGET), BigDecimal.TEN);
    tokens =
        new Meter(
            mostTokens == null ? null : BigDecimal.valueOf(mostTokens),
            BigDecimal.valueOf(1_000_000));
  }

  /** Counts a run, and gives its usage with any estimate in it. */
  public Usage count(AgentProgram agent, AgentRun run) {
    Usage usage = run.usage();
    BigDecimal reported = tokensOf(usage);
    BigDecimal cost = dollars.count(agent, run, usage.costUsd());
    BigDecimal used = tokens.count(agent, run, reported);
    Map<String, Object> fields = new HashMap<>(usage.toFields());
    if (cost != null && exceeds(cost, usage.costUsd())) {
      fields.putAll(Map.of("cost_usd", cost, "estimated", true));
    }
    if (used != null && exceeds(used, reported) && tokens.limit != null) {
      long input = used.longValue() - requireNonNullElse(usage.outputTokens(), 0L);
      fields.putAll(Map.of("input_tokens", input, "estimated", true));
    }
    return Usage.fromFields(fields);
  }

  /** Which budget is used up, in a sentence; null if none is. */
  public @Nullable String exhausted() {
    if (dollars.limit != null && dollars.spent.compareTo(dollars.limit) >= 0) {
      return "$%s is spent, and the budget is $%s."
          .formatted(
              dollars.spent.stripTrailingZeros().toPlainString(), dollars.limit.toPlainString());
    }
    return tokens.limit != null && tokens.spent.compareTo(tokens.limit) >= 0
        ? "%d tokens are used, and the budget is %d."
            .formatted(tokens.spent.longValue(), tokens.limit.longValue())
        : null;
  }

  /**
   * What is lacking for any of the budgets to count this usage; null if one does, or none is set.
   */
  @Nullable String lacking(Usage usage) {
    if ((dollars.limit != null && usage.costUsd() != null)
        || (tokens.limit != null && tokensOf(usage) != null)) {
      return null;
    }
    return tokens.limit != null ? "token count" : dollars.limit != null ? "cost" : null;
  }

  private static boolean exceeds(BigDecimal counted, @Nullable BigDecimal reported) {
    return reported == null || counted.compareTo(reported) > 0;
  }

  /** Tokens from a cache cost little, and would swamp the count. */
  private static @Nullable BigDecimal tokensOf(Usage usage) {
    return Stream.of(usage.inputTokens(), usage.outputTokens())
        .filter(Objects::nonNull)
        .map(BigDecimal::valueOf)
        .reduce(BigDecimal::add)
        .orElse(null);
  }

  /** What an agent's runs that reported an amount add up to. */
  private record History(double total, double dearest, long millis) {
    History plus(History other) {
      return new History(
          total + other.total, Math.max(dearest, other.dearest), millis + other.millis);
    }
  }

  /** Counts one of the two. */
  private static final class Meter {
    final @Nullable BigDecimal limit;
    BigDecimal spent = BigDecimal.ZERO;
    private final BigDecimal guessPerHour;
    private final Map<AgentSpec, History> histories = new HashMap<>();

    Meter(@Nullable BigDecimal limit, BigDecimal guessPerHour) {
      this.limit = limit;
      this.guessPerHour = guessPerHour;
    }

    @Nullable BigDecimal count(AgentProgram agent, AgentRun run, @Nullable BigDecimal reported) {
      long millis = Math.max(1, run.duration().toMillis());
      History history = histories.get(agent.spec());
      BigDecimal amount = reported;
      boolean hasCrashed =
          reported == null && history != null && run.ending() == AgentRun.Ending.FAILED;
      if (run.isCutShort() || hasCrashed) {
        if (history != null) {
          // A program that hangs spends nothing meanwhile, so its time alone would say too much.
          amount =
              BigDecimal.valueOf(
                  Math.min(history.total * millis / history.millis, 2 * history.dearest));
        } else if (reported == null && limit != null) {
          amount =
              BigDecimal.valueOf(
                  guessPerHour.doubleValue() * millis / Duration.ofHours(1).toMillis());
        }
        if (amount != null) {
          amount = amount.setScale(6, RoundingMode.HALF_UP);
          amount = reported == null ? amount : reported.max(amount);
        }
      } else if (reported != null && run.isFinished()) {
        histories.merge(
            agent.spec(),
            new History(reported.doubleValue(), reported.doubleValue(), millis),
            History::plus);
      }
      spent = spent.add(requireNonNullElse(amount, BigDecimal.ZERO));
      return amount;
    }
  }
}
