package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.http.internal.JsonObject;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.operations.Payloads;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The JSON of tasks and their updates in one version. */
record A2aShapes(Version version) {

  /** A task as the result of a get or a cancel. */
  JsonObject task(Task task, List<Histories.Entry> history) {
    List<JsonObject> messages = history.stream().map(entry -> message(task, entry)).toList();
    return ofKind("task")
        .with("id", task.id())
        .with("contextId", A2aTasks.contextId(task))
        .with("status", status(task, StatusReport.of(task)))
        .with("artifacts", artifact(task).map(List::of).orElse(null))
        .with("history", messages.isEmpty() ? null : messages)
        .with("metadata", metadata(task));
  }

  /** A task as the result of a send, the start of a stream or a push notification. */
  JsonObject taskEvent(Task task, List<Histories.Entry> history) {
    return event("task", task(task, history));
  }

  JsonObject statusEvent(Task task, StatusReport report) {
    JsonObject json = update("status-update", task).with("status", status(task, report));
    return event("statusUpdate", json.with("final", older(report.state().isOutcome())));
  }

  Optional<JsonObject> artifactEvent(Task task) {
    return artifact(task)
        .map(artifact -> update("artifact-update", task).with("artifact", artifact))
        .map(json -> event("artifactUpdate", json.with("lastChunk", true)));
  }

  private JsonObject ofKind(String kind) {
    return JsonObject.of("kind", older(kind));
  }

  private JsonObject update(String kind, Task task) {
    return ofKind(kind).with("taskId", task.id()).with("contextId", A2aTasks.contextId(task));
  }

  private JsonObject event(String key, JsonObject json) {
    return version == Version.V1_0 ? JsonObject.of(key, json) : json;
  }

  private JsonObject status(Task task, StatusReport report) {
    String time = Wire.time(report.time());
    JsonObject json = JsonObject.of("state", report.state().word(version)).with("timestamp", time);
    String note = report.note();
    if (note != null) {
      String id = task.id() + "-" + A2aTasks.digest(time, note).substring(0, 16);
      json.put("message", message(task, new Histories.Entry(id, false, note)));
    }
    return json;
  }

  private JsonObject message(Task task, Histories.Entry entry) {
    String role = entry.isFromUser() ? "user" : "agent";
    return update("message", task)
        .with("messageId", entry.messageId())
        .with("role", version == Version.V1_0 ? "ROLE_" + role.toUpperCase(Locale.ROOT) : role)
        .with("parts", List.of(part("text", entry.text())));
  }

  private JsonObject part(String kind, Object content) {
    return ofKind(kind).with(kind, content);
  }

  private Optional<JsonObject> artifact(Task task) {
    Submission work = task.submission();
    if (work == null || task.status() != Status.SUBMITTED) {
      return Optional.empty();
    }
    List<JsonObject> parts = new ArrayList<>();
    String summary = work.summary();
    if (summary != null) {
      parts.add(part("text", summary));
    }
    parts.add(part("data", result(work)));
    return Optional.of(
        JsonObject.of("artifactId", "result").with("name", "Result").with("parts", parts));
  }

  private static Map<String, @Nullable Object> result(Submission work) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("summary", work.summary());
    json.put("commit_hash", work.commitHash());
    json.put("evidence", work.evidence().stream().map(Evidence::toFields).toList());
    json.put("artifacts", work.artifacts().stream().map(Payloads::artifact).toList());
    json.put("submitted_by", work.agentId());
    json.put("approved_by", work.approvedBy());
    return json;
  }

  private static JsonObject metadata(Task task) {
    Lease lease = task.lease();
    return JsonObject.of("title", task.title())
        .with("status", Wire.word(task.status()))
        .with("attempts", task.attempts())
        .with("claimed_by", lease == null ? null : lease.agentId());
  }

  /** The value of a key that only 0.3 has. */
  private @Nullable Object older(Object value) {
    return version == Version.V0_3 ? value : null;
  }
}
