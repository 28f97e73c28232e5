package dev.agentlaunchpad.board;

import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Loose;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a program says that one run of it used. A part that is null is unknown, which is not zero.
 */
public final class Usage {
  /** Nothing is known. */
  public static final Usage UNKNOWN = new Usage(Map.of());

  private static final long MOST_TOKENS = 1_000_000_000_000L;
  private static final BigDecimal MOST_DOLLARS = BigDecimal.valueOf(1_000_000);

  private final Map<String, Object> values;

  private Usage(Map<String, Object> values) {
    this.values = values;
  }

  /**
   * Reads the JSON form, with any of {@code input_tokens}, {@code cached_tokens}, {@code
   * output_tokens}, {@code cost_usd}, {@code model}, {@code session} and {@code estimated}.
   */
  public static Usage fromFields(Map<String, ?> json) {
    Fields fields =
        Fields.of(json)
            .only(
                "input_tokens",
                "cached_tokens",
                "output_tokens",
                "cost_usd",
                "model",
                "session",
                "estimated");
    Map<String, Object> values = new LinkedHashMap<>();
    for (String key : List.of("input_tokens", "cached_tokens", "output_tokens")) {
      if (fields.has(key)) {
        values.put(key, fields.integer(key, 0, MOST_TOKENS));
      }
    }
    if (fields.has("cost_usd")) {
      values.put("cost_usd", Loose.amount("cost_usd", fields.required("cost_usd"), MOST_DOLLARS));
    }
    for (String key : List.of("model", "session")) {
      if (fields.has(key)) {
        values.put(key, fields.id(key));
      }
    }
    if (fields.flag("estimated")) {
      values.put("estimated", true);
    }
    return new Usage(Collections.unmodifiableMap(values));
  }

  /** The tokens read, apart from {@link #cachedTokens}. */
  public @Nullable Long inputTokens() {
    return (Long) values.get("input_tokens");
  }

  /** The tokens read from a cache. */
  public @Nullable Long cachedTokens() {
    return (Long) values.get("cached_tokens");
  }

  /** The tokens written. */
  public @Nullable Long outputTokens() {
    return (Long) values.get("output_tokens");
  }

  /** The cost in US dollars, to six decimals. */
  public @Nullable BigDecimal costUsd() {
    return (BigDecimal) values.get("cost_usd");
  }

  /**
   * Whether a run at this gate, or with null an attempt, counts as one of unknown cost. A check or
   * a landing has no cost to know.
   */
  public boolean lacksCostAt(@Nullable Gate gate) {
    return costUsd() == null && (gate == null || gate == Gate.REVIEW);
  }

  /** Whether the run was cut short, so that its cost or its tokens are an estimate. */
  public boolean isEstimate() {
    return values.containsKey("estimated");
  }

  /** The model's name. */
  public @Nullable String model() {
    return (String) values.get("model");
  }

  /** The program's own id of the conversation. */
  public @Nullable String session() {
    return (String) values.get("session");
  }

  /** The JSON form, without what is unknown. */
  public Map<String, Object> toFields() {
    return values;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Usage that && values.equals(that.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  @Override
  public String toString() {
    return values.toString();
  }
}
