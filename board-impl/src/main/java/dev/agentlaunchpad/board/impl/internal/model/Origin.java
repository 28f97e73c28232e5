package dev.agentlaunchpad.board.impl.internal.model;

import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a task came on the board.
 *
 * @param afterEvent the last event before it came; earlier ones under its id are a deleted task's
 * @param anchor the root commit of its repository when that was first seen
 */
public record Origin(
    Source source,
    @Nullable String createdBy,
    Instant createdAt,
    long afterEvent,
    @Nullable String anchor) {
  /** Who owns the definition. */
  public enum Source {
    /** The tasks file. */
    FILE,
    /** The tasks file, which no longer lists it: the task is hidden. */
    LEFT_FILE,
    /** The board, under an id that was given. */
    ADDED,
    /** The board, under an id that it made. */
    GENERATED
  }

  public Origin withSource(Source source) {
    return new Origin(source, createdBy, createdAt, afterEvent, anchor);
  }

  public Origin withAnchor(@Nullable String anchor) {
    return new Origin(source, createdBy, createdAt, afterEvent, anchor);
  }

  Map<String, @Nullable Object> toFields() {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("source", Wire.word(source));
    json.put("by", createdBy);
    json.put("at", Wire.time(createdAt));
    json.put("after_event", afterEvent == 0 ? null : afterEvent);
    json.put("anchor", anchor);
    return json;
  }

  static Origin fromFields(Map<String, ?> json) {
    Fields fields = Fields.of(json).only("source", "by", "at", "after_event", "anchor");
    return new Origin(
        fields.word("source", Source.class),
        fields.optionalId("by"),
        fields.time("at"),
        fields.integer("after_event", 0, EventRecord.LAST_SEQUENCE, 0),
        fields.optionalId("anchor"));
  }
}
