package dev.agentlaunchpad.board.runner.internal.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.Names;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What an agent with a {@link Dialect} has said during one run. Any thread may add to it. */
public final class Transcript {
  private static final int LONGEST_WORDS = 16_000;
  private static final int MOST_DENIALS = 20;
  private static final int LONGEST_DENIAL = 200;

  private final Map<String, Object> usage = new LinkedHashMap<>();
  private final Set<String> denials = new LinkedHashSet<>();
  private String words = "";
  private @Nullable String error;
  private long errorStatus;
  private @Nullable Instant resetsAt;
  private @Nullable Long finishedAtNanos;

  public synchronized String words() {
    return words;
  }

  /** Replaces its last words. */
  public synchronized void words(String last) {
    words = Wire.clip(new String(last.getBytes(UTF_8), UTF_8), LONGEST_WORDS);
  }

  /** Why it says that it failed; null if it does not. */
  synchronized @Nullable String error() {
    return error;
  }

  /** Takes the message or null, and the HTTP status or 0. */
  public synchronized void error(@Nullable String message, long status) {
    error = message == null ? null : Wire.clip(message, LONGEST_WORDS);
    errorStatus = status;
  }

  synchronized long errorStatus() {
    return errorStatus;
  }

  synchronized @Nullable Instant resetsAt() {
    return resetsAt;
  }

  synchronized void resetsAt(Instant time) {
    resetsAt = time;
  }

  /** Notes a command, or a tool and its path, that it was not allowed. */
  public synchronized void denied(String what) {
    if (denials.size() < MOST_DENIALS && !what.isBlank()) {
      denials.add(Wire.clip(Names.oneLine(what.strip()), LONGEST_DENIAL));
    }
  }

  synchronized List<String> denials() {
    return List.copyOf(denials);
  }

  /** Takes the session's id from this key, and the model from {@code model}. */
  public synchronized void name(Fields line, String sessionKey) {
    if (line.has(sessionKey)) {
      usage.put("session", line.id(sessionKey));
    }
    if (line.has("model")) {
      usage.put("model", line.id("model"));
    }
  }

  /** Adds tokens. The input leaves out those that were cached, and the output includes thinking. */
  public synchronized void tokens(long input, long cached, long output) {
    Map.of("input_tokens", input, "cached_tokens", cached, "output_tokens", output)
        .forEach((key, count) -> add(key, BigDecimal.valueOf(count)));
  }

  /** Adds to the cost, if this is a number. */
  public synchronized void cost(@Nullable Object dollars) {
    if (dollars instanceof Number) {
      add("cost_usd", new BigDecimal(dollars.toString()));
    }
  }

  public synchronized void resetUsage() {
    usage.values().removeIf(BigDecimal.class::isInstance);
  }

  synchronized Usage usage() {
    try {
      return Usage.fromFields(usage);
    } catch (BoardException e) {
      return Usage.UNKNOWN;
    }
  }

  /** Whether it has given its final answer. A program that lingers after that is stopped. */
  public synchronized void finished(boolean finished) {
    finishedAtNanos = finished ? System.nanoTime() : null;
  }

  synchronized boolean hasBeenFinishedFor(Duration time) {
    return finishedAtNanos != null && System.nanoTime() - finishedAtNanos >= time.toNanos();
  }

  private void add(String key, BigDecimal amount) {
    usage.merge(key, amount, (sum, more) -> ((BigDecimal) sum).add(amount));
  }
}
