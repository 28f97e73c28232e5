package dev.agentlaunchpad.board.impl.internal.model;

import dev.agentlaunchpad.board.CheckResult;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One entry of the log. */
public record EventRecord(
    @Override long sequence,
    @Override Instant time,
    @Override EventType type,
    @Override @Nullable String actor,
    @Override @Nullable String taskId,
    @Override @Nullable Status status,
    @Override @Nullable String text,
    EventDetails details)
    implements Stored, Event {

  /** The highest number that every JSON tool keeps exactly. */
  public static final long LAST_SEQUENCE = 1L << 53;

  public static EventRecord fromFields(Map<String, ?> json) {
    Fields fields =
        Fields.of(json)
            .only(
                "seq",
                "at",
                "type",
                "actor",
                "task_id",
                "status",
                "text",
                "gate",
                "work",
                "seconds",
                "usage",
                "check_result",
                "denials");
    return new EventRecord(
        fields.integer("seq", 1, LAST_SEQUENCE),
        fields.time("at"),
        fields.word("type", EventType.class),
        fields.optionalId("actor"),
        fields.optionalId("task_id"),
        fields.optionalWord("status", Status.class),
        fields.optionalText("text"),
        EventDetails.read(fields));
  }

  @Override
  public @Nullable Gate gate() {
    return details.gate();
  }

  @Override
  public @Nullable Submission submission() {
    return details.work();
  }

  @Override
  public @Nullable Duration duration() {
    return details.duration();
  }

  @Override
  public @Nullable Usage usage() {
    return details.usage();
  }

  @Override
  public @Nullable CheckResult checkResult() {
    return details.checkResult();
  }

  @Override
  public List<String> denials() {
    return details.denials();
  }

  @Override
  public String toString() {
    return Json.compact(toFields());
  }

  @Override
  public Kind kind() {
    return Kind.EVENT;
  }

  @Override
  public String key() {
    return Keys.event(sequence);
  }

  @Override
  public List<String> indexKeys() {
    return Index.keysOf(this);
  }

  @Override
  public Map<String, @Nullable Object> toFields() {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("seq", sequence);
    json.put("at", Wire.time(time));
    json.put("type", Wire.word(type));
    json.put("actor", actor);
    json.put("task_id", taskId);
    json.put("status", Wire.optionalWord(status));
    json.put("text", text);
    details.addTo(json);
    return json;
  }

  @Override
  public int weight() {
    Work work = details.work();
    return 120 + (work == null ? 0 : work.weight()) + (text == null ? 0 : text.length());
  }
}
