package dev.agentlaunchpad.board.impl.internal.snapshot;

import com.squareup.moshi.JsonReader;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.impl.internal.model.EventRecord;
import dev.agentlaunchpad.board.impl.internal.model.Kind;
import dev.agentlaunchpad.board.impl.internal.model.Origin;
import dev.agentlaunchpad.board.impl.internal.model.Stored;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.Wire;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One pass over a snapshot's text, which hands on each record and keeps none. */
final class SnapshotReader {
  private final Instant now;
  private final Duration shift;
  private final Consumer<Stored> sink;
  private long lastSequence;

  /**
   * Prepares a pass.
   *
   * @param now stands in for the times that a hand edit left out
   * @param shift is added to the times that are there
   */
  SnapshotReader(Instant now, Duration shift, Consumer<Stored> sink) {
    this.now = now;
    this.shift = shift;
    this.sink = sink;
  }

  /** The keys that say what the text is, read without its records, which may be of another form. */
  static Map<String, ?> header(PackedText text) {
    return text.parse(
        json -> {
          Map<String, @Nullable Object> header = new HashMap<>();
          if (json.peek() != JsonReader.Token.BEGIN_OBJECT) {
            skip(json);
            return header;
          }
          json.beginObject();
          while (json.hasNext()) {
            String key = json.nextName();
            if (header.containsKey(key)) {
              throw Checks.invalid("the key \"" + Wire.clip(key, 60) + "\" is given twice.");
            }
            if (kindListedAs(key) == null) {
              header.put(key, JsonTree.read(json));
            } else {
              skip(json);
              header.put(key, true);
            }
          }
          json.endObject();
          return header;
        });
  }

  /** Moshi's own skipping loses the names in the path that it gives for bad JSON. */
  private static void skip(JsonReader json) throws IOException {
    if (json.peek() != JsonReader.Token.BEGIN_ARRAY) {
      json.skipValue();
      return;
    }
    json.beginArray();
    while (json.hasNext()) {
      JsonTree.read(json);
    }
    json.endArray();
  }

  void read(PackedText text) {
    text.parse(
        json -> {
          json.beginObject();
          while (json.hasNext()) {
            Kind kind = kindListedAs(json.nextName());
            if (kind == null || json.peek() == JsonReader.Token.NULL) {
              json.skipValue();
            } else {
              readList(json, kind);
            }
          }
          json.endObject();
          return this;
        });
  }

  private void readList(JsonReader json, Kind kind) throws IOException {
    if (json.peek() != JsonReader.Token.BEGIN_ARRAY) {
      throw Loose.wrongType(kind.collection(), "a list", JsonTree.read(json));
    }
    json.beginArray();
    for (int index = 0; json.hasNext(); index++) {
      Object entry = JsonTree.read(json);
      try {
        sink.accept(kind.read(completed(kind, Loose.object("it", entry))));
      } catch (BoardException e) {
        if (e.code() != ErrorCode.INVALID_INPUT) {
          throw e;
        }
        throw Checks.invalid(
            kind.collection() + "[" + index + "]" + name(entry) + ": " + e.getMessage());
      }
    }
    json.endArray();
  }

  /** The entry with its times shifted, and with the parts that nobody should have to type. */
  private Map<String, ?> completed(Kind kind, Map<String, ?> entry) {
    if (kind == Kind.AGENT) {
      return withTimes(entry, "acted_at");
    }
    if (kind == Kind.EVENT) {
      Map<String, @Nullable Object> event = withTimes(entry, "at");
      lastSequence =
          Fields.of(event).integer("seq", 1, EventRecord.LAST_SEQUENCE, lastSequence + 1);
      event.put("seq", lastSequence);
      return event;
    }
    Fields fields = Fields.of(entry);
    Map<String, @Nullable Object> task = withTimes(entry, null);
    Map<String, @Nullable Object> origin =
        withTimes(fields.has("origin") ? fields.object("origin") : Map.of(), "at");
    origin.putIfAbsent("source", Wire.word(Origin.Source.ADDED));
    task.put("origin", origin);
    if (fields.has("state")) {
      Map<String, ?> state = fields.object("state");
      String since =
          switch (Fields.of(state).word("status", Status.class)) {
            case CLAIMED -> "claimed_at";
            case IN_REVIEW, SUBMITTED -> "submitted_at";
            default -> null;
          };
      task.put("state", withTimes(state, since));
    }
    return task;
  }

  private Map<String, @Nullable Object> withTimes(Map<String, ?> json, @Nullable String required) {
    Map<String, @Nullable Object> copy = new LinkedHashMap<>(json);
    if (!shift.isZero()) {
      copy.replaceAll((key, value) -> value != null && isTime(key) ? shifted(key, value) : value);
    }
    if (required != null && copy.get(required) == null) {
      copy.put(required, Wire.time(now));
    }
    return copy;
  }

  private static boolean isTime(String key) {
    return key.equals("at") || key.endsWith("_at");
  }

  private String shifted(String key, Object value) {
    Instant time = Loose.time(key, value).plus(shift);
    return Wire.time(time.isBefore(Instant.EPOCH) ? Instant.EPOCH : time);
  }

  private static String name(@Nullable Object entry) {
    return entry instanceof Map<?, ?> task
            && task.get("definition") instanceof Map<?, ?> definition
            && definition.get("id") instanceof String id
        ? " (\"" + Wire.clip(id, 60) + "\")"
        : "";
  }

  private static @Nullable Kind kindListedAs(String key) {
    return SnapshotWriter.KINDS.stream()
        .filter(kind -> kind.collection().equals(key))
        .findAny()
        .orElse(null);
  }
}
