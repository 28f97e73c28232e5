package dev.agentlaunchpad.board.runner.internal.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.squareup.moshi.JsonDataException;
import com.squareup.moshi.JsonReader;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.process.Sink;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import okio.Buffer;
import org.jspecify.annotations.Nullable;

/** What a known agent has said in its stream of JSON lines. */
final class Transcript extends Sink {
  /** A longer line is a tool's result, and of no interest. */
  private static final int LONGEST_LINE = 4 << 20;

  private static final int LONGEST_WORDS = 16_000;

  private final KnownAgent agent;
  private final Buffer pending = new Buffer();
  private final Map<String, Object> usage = new LinkedHashMap<>();
  private String words = "";
  private @Nullable String error;
  private long errorStatus;
  private @Nullable Long finishedAtNanos;

  Transcript(KnownAgent agent) {
    this.agent = agent;
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
    long searched = pending.size();
    pending.write(bytes, offset, length);
    for (long end = pending.indexOf((byte) '\n', searched);
        end >= 0;
        end = pending.indexOf((byte) '\n')) {
      Buffer line = new Buffer();
      line.write(pending, end + 1);
      try {
        agent.read(Fields.of(Loose.object("line", JsonTree.read(JsonReader.of(line)))), this);
      } catch (IOException | JsonDataException | BoardException ignored) {
        // These programs also print lines of other kinds, which the log keeps.
      }
    }
    if (pending.size() > LONGEST_LINE) {
      pending.clear();
    }
  }

  synchronized String words() {
    return words;
  }

  void words(String last) {
    words = Wire.clip(new String(last.getBytes(UTF_8), UTF_8), LONGEST_WORDS);
  }

  /** Why it says that it failed; null if it does not. */
  synchronized @Nullable String error() {
    return error;
  }

  /** Takes the message or null, and the HTTP status or 0. */
  void error(@Nullable String message, long status) {
    error = message == null ? null : Wire.clip(message, LONGEST_WORDS);
    errorStatus = status;
  }

  synchronized long errorStatus() {
    return errorStatus;
  }

  void name(Fields line, String sessionKey) {
    if (line.has(sessionKey)) {
      usage.put("session", line.id(sessionKey));
    }
    if (line.has("model")) {
      usage.put("model", line.id("model"));
    }
  }

  void tokens(long input, long cached, long output) {
    Map.of("input_tokens", input, "cached_tokens", cached, "output_tokens", output)
        .forEach((key, count) -> add(key, BigDecimal.valueOf(count)));
  }

  void cost(@Nullable Object dollars) {
    if (dollars instanceof Number) {
      add("cost_usd", new BigDecimal(dollars.toString()));
    }
  }

  void resetUsage() {
    usage.values().removeIf(BigDecimal.class::isInstance);
  }

  synchronized Usage usage() {
    try {
      return Usage.fromFields(usage);
    } catch (BoardException e) {
      return Usage.UNKNOWN;
    }
  }

  void finished(boolean finished) {
    finishedAtNanos = finished ? System.nanoTime() : null;
  }

  /** Whether it gave its final answer at least this long ago. */
  synchronized boolean hasBeenFinishedFor(Duration time) {
    return finishedAtNanos != null && System.nanoTime() - finishedAtNanos >= time.toNanos();
  }

  private void add(String key, BigDecimal amount) {
    usage.merge(key, amount, (sum, more) -> ((BigDecimal) sum).add(amount));
  }
}
