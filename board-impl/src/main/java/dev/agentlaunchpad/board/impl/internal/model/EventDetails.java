package dev.agentlaunchpad.board.impl.internal.model;

import dev.agentlaunchpad.board.CheckResult;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What only some events carry. */
public record EventDetails(
    @Nullable Gate gate,
    @Nullable Work work,
    @Nullable Duration duration,
    @Nullable Usage usage,
    @Nullable CheckResult checkResult,
    List<String> denials) {
  public static final EventDetails NONE = new EventDetails(null, null);

  public EventDetails(@Nullable Gate gate, @Nullable Work work) {
    this(gate, work, null, null, null, List.of());
  }

  public static EventDetails at(@Nullable Gate gate) {
    return gate == null ? NONE : new EventDetails(gate, null);
  }

  /** Keeps the work that a task is about to lose, with the gate that it was at. */
  public static EventDetails keeping(TaskRecord task) {
    return new EventDetails(task.gate(), task.work());
  }

  static EventDetails read(Fields fields) {
    if (!fields.has("gate") && !fields.has("work") && !fields.has("seconds")) {
      return NONE;
    }
    boolean ran = fields.has("seconds");
    return new EventDetails(
        fields.optionalWord("gate", Gate.class),
        fields.has("work") ? Work.read(Fields.of(fields.object("work"))) : null,
        ran ? Loose.seconds("seconds", fields.required("seconds")) : null,
        ran ? Usage.fromFields(fields.has("usage") ? fields.object("usage") : Map.of()) : null,
        ran ? fields.optionalWord("check_result", CheckResult.class) : null,
        fields.strings("denials"));
  }

  void addTo(Map<String, @Nullable Object> json) {
    json.put("gate", Wire.optionalWord(gate));
    if (work != null) {
      Map<String, @Nullable Object> kept = new LinkedHashMap<>();
      work.addTo(kept);
      json.put("work", kept);
    }
    if (duration != null && usage != null) {
      json.put("seconds", Wire.seconds(duration));
      json.put("usage", usage.toFields().isEmpty() ? null : usage.toFields());
      json.put("check_result", Wire.optionalWord(checkResult));
      json.put("denials", denials.isEmpty() ? null : denials);
    }
  }
}
