package dev.agentlaunchpad.board.runner.internal.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.Names;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an agent with a {@link AgentDialect} has said during one run. Any thread may add to it. */
public final class Transcript {
  private static final int LONGEST_WORDS = 16_000;
  private static final int MOST_DENIALS = 20;
  private static final int LONGEST_DENIAL = 200;

  /** A program that cannot reach its provider for so long is stopped, to let another go on. */
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  /** A request that has failed, and that the program means to repeat. */
  record Retry(String error, long status, Instant since) {}

  private final Clock clock;
  private final Narrative narrative;
  private final Map<String, Object> usage = new LinkedHashMap<>();
  private final Set<String> denials = new LinkedHashSet<>();
  private String words = "";
  private @Nullable String error;
  private long errorStatus;
  private @Nullable String errorCode;
  private @Nullable Retry retry;
  private @Nullable Instant stallsAt;
  private @Nullable Instant resetsAt;
  private boolean awaitsTask;
  private @Nullable Long finishedAtNanos;

  Transcript(Clock clock, Narrative narrative) {
    this.clock = clock;
    this.narrative = narrative;
  }

  public Narrative narrative() {
    return narrative;
  }

  /** Adds a piece to its last words. */
  public synchronized void continues(String piece) {
    words(words + piece);
    narrative.continues(piece);
  }

  /** Takes a whole message as its last words. */
  synchronized void says(String message) {
    words(message);
    narrative.says(message);
  }

  public synchronized String words() {
    return words;
  }

  /** Replaces its last words. */
  public synchronized void words(String last) {
    words = Wire.clip(new String(last.getBytes(UTF_8), UTF_8), LONGEST_WORDS);
  }

  /** Why it says that it failed; null if it does not. */
  synchronized @Nullable String error() {
    return error == null || errorCode == null ? error : error + " (" + errorCode + ")";
  }

  /** Takes the message or null, and the HTTP status or 0. */
  public synchronized void error(@Nullable String message, long status) {
    error = message == null ? null : Wire.clip(message, LONGEST_WORDS);
    errorStatus = status;
    if (message != null) {
      narrative.trouble("Error", message);
    }
  }

  synchronized long errorStatus() {
    return errorStatus;
  }

  /** Notes a name for the error that is told apart from its message. */
  synchronized void errorCode(@Nullable String code) {
    errorCode = code == null ? null : Wire.clip(code, LONGEST_DENIAL);
  }

  /** Notes a failed request. Silence after it is no stall, since an answer can take minutes. */
  synchronized void retrying(String message, long status) {
    narrative.trouble("Retrying", message);
    unanswered(message, status);
  }

  /** Notes a request that counts as failed until its answer comes. */
  public synchronized void unanswered(String message, long status) {
    Instant now = clock.instant();
    retry =
        new Retry(Wire.clip(message, LONGEST_WORDS), status, retry == null ? now : retry.since());
    if (now.isAfter(retry.since().plus(PATIENCE))) {
      stallsAt = now;
    }
  }

  /**
   * Notes that it waits before its next request.
   *
   * @param time null if that is not told, in which case it has to tell as soon as an answer begins
   */
  synchronized void sleeping(@Nullable Duration time) {
    if (time == null && stallsAt == null) {
      stallsAt = clock.instant().plus(PATIENCE);
    } else if (time != null && time.compareTo(PATIENCE) > 0) {
      stallsAt = clock.instant();
      resetsAt = stallsAt.plus(time);
    }
  }

  /** Notes that its provider has answered. */
  public synchronized void progressed() {
    retry = null;
    stallsAt = null;
  }

  synchronized @Nullable Retry retry() {
    return retry;
  }

  synchronized boolean isStalled() {
    return stallsAt != null && !clock.instant().isBefore(stallsAt);
  }

  synchronized @Nullable Instant resetsAt() {
    return resetsAt;
  }

  synchronized void resetsAt(Instant time) {
    resetsAt = time;
  }

  /** Notes what it was not allowed: a command, or else {@code tool(subject)}. */
  public synchronized void denied(String what) {
    if (denials.size() < MOST_DENIALS
        && !what.isBlank()
        && denials.add(Wire.clip(Names.oneLine(what.strip()), LONGEST_DENIAL))) {
      narrative.trouble("Denied", what);
    }
  }

  void denied(String tool, Fields input) {
    denied(input.optional("command") instanceof String command ? command : call(tool, input));
  }

  static String call(String tool, Fields input) {
    return tool
        + Stream.of("command", "file_path", "filePath", "path", "url")
            .filter(input::has)
            .map(key -> "(" + input.optional(key) + ")")
            .findFirst()
            .orElse("()");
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

  /** Whether it has yet to be told its task, which then cannot be why it fails. */
  public synchronized void awaitsTask(boolean awaits) {
    awaitsTask = awaits;
  }

  synchronized boolean awaitsTask() {
    return awaitsTask;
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
