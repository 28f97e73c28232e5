package dev.agentlaunchpad.board.impl.internal.model;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.TaskField;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JSON form of a {@link TaskRecord}, without the keys that have their default. */
final class TaskJson {
  private TaskJson() {}

  static TaskRecord read(Map<String, ?> json) {
    Fields fields =
        Fields.of(json)
            .only(
                "definition",
                "file_definition",
                "state",
                "attempts",
                "setbacks",
                "assigned_to",
                "gates",
                "waits_for",
                "children",
                "origin",
                "updated_at");
    TaskSpec spec = spec(fields.object("definition"));
    Checks.id("id", spec.id());
    int attempts = (int) fields.integer("attempts", 0, TaskRecord.MOST_ATTEMPTS, 0);
    Origin origin = Origin.fromFields(fields.object("origin"));
    return new TaskRecord(
        spec,
        fields.has("file_definition")
            ? spec(fields.object("file_definition")).toBuilder()
                .id(spec.id())
                .parent(spec.parent())
                .build()
            : null,
        origin,
        fields.has("state") ? StateJson.read(fields.object("state")) : State.OPEN,
        attempts,
        (int) fields.integer("setbacks", 0, TaskRecord.MOST_ATTEMPTS, attempts),
        fields.optionalId("assigned_to"),
        fields.has("gates") ? GateTerms.fromFields(fields.object("gates")) : GateTerms.NONE,
        fields.optionalId("waits_for"),
        fields.has("children")
            ? ChildCounts.fromFields(fields.object("children"))
            : ChildCounts.NONE,
        requireNonNullElse(fields.optionalTime("updated_at"), origin.createdAt()));
  }

  static Map<String, @Nullable Object> write(TaskRecord task) {
    TaskSpec fileSpec = task.fileSpec();
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("definition", task.spec().toFields());
    json.put("file_definition", fileSpec == null ? null : fileSpec.toFields());
    json.put(
        "state",
        task.state() instanceof State.Open open && open.retryAt() == null
            ? null
            : StateJson.write(task));
    json.put("attempts", task.attempts() == 0 ? null : task.attempts());
    json.put("setbacks", task.setbacks() == task.attempts() ? null : task.setbacks());
    json.put("assigned_to", task.assignedTo());
    json.put("gates", task.terms().toFields());
    json.put("waits_for", task.waitsFor());
    json.put("children", task.children().isZero() ? null : task.children().toFields());
    json.put("origin", task.origin().toFields());
    json.put(
        "updated_at",
        task.updatedAt().equals(task.origin().createdAt()) ? null : Wire.time(task.updatedAt()));
    return json;
  }

  /** A stored definition may have 0 shares, as tasks made by workers do. Input may not. */
  private static TaskSpec spec(Map<String, ?> json) {
    String shares = TaskField.REWARD_SHARES.key();
    if (!Long.valueOf(0).equals(json.get(shares))) {
      return TaskSpec.fromFields(json);
    }
    Map<String, ?> rest = new HashMap<>(json);
    rest.remove(shares);
    return TaskSpec.fromFields(rest).toBuilder().withoutShares().build();
  }
}
