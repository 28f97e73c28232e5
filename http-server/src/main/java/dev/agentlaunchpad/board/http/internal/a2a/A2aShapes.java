package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.operations.Payloads;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The JSON of tasks and their updates in one version. Nulls are left out, as A2A wants. */
record A2aShapes(Version version) {
  static Map<String, Object> object(@Nullable Object... keysAndValues) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      Object value = keysAndValues[i + 1];
      if (value != null) {
        object.put(String.valueOf(keysAndValues[i]), value);
      }
    }
    return object;
  }

  /** A task as the result of a get or a cancel. */
  Map<String, Object> task(Task task, List<Histories.Entry> history) {
    Map<String, Object> json = object("kind", older("task"), "id", task.id());
    json.put("contextId", Tasks.contextId(task));
    json.put("status", status(task, StatusReport.of(task)));
    artifact(task).ifPresent(artifact -> json.put("artifacts", List.of(artifact)));
    if (!history.isEmpty()) {
      json.put("history", history.stream().map(entry -> message(task, entry)).toList());
    }
    json.put("metadata", metadata(task));
    return json;
  }

  /** A task as the result of a send, the start of a stream or a push notification. */
  Map<String, Object> taskEvent(Task task, List<Histories.Entry> history) {
    return event("task", task(task, history));
  }

  Map<String, Object> statusEvent(Task task, StatusReport progress) {
    Map<String, Object> json = update("status-update", task);
    json.putAll(
        object("status", status(task, progress), "final", older(progress.state().isOutcome())));
    return event("statusUpdate", json);
  }

  Optional<Map<String, Object>> artifactEvent(Task task) {
    return artifact(task)
        .map(
            artifact -> {
              Map<String, Object> json = update("artifact-update", task);
              json.putAll(object("artifact", artifact, "lastChunk", true));
              return event("artifactUpdate", json);
            });
  }

  private Map<String, Object> update(String kind, Task task) {
    return object("kind", older(kind), "taskId", task.id(), "contextId", Tasks.contextId(task));
  }

  private Map<String, Object> event(String key, Map<String, Object> json) {
    return version == Version.V1_0 ? object(key, json) : json;
  }

  private Map<String, Object> status(Task task, StatusReport progress) {
    String time = Wire.time(progress.time());
    Map<String, Object> json = object("state", progress.state().word(version), "timestamp", time);
    String note = progress.note();
    if (note != null) {
      String id = task.id() + "-" + Tasks.digest(time, note).substring(0, 16);
      json.put("message", message(task, new Histories.Entry(id, false, note)));
    }
    return json;
  }

  private Map<String, Object> message(Task task, Histories.Entry entry) {
    String role = entry.isFromUser() ? "user" : "agent";
    Map<String, Object> json = update("message", task);
    json.put("messageId", entry.messageId());
    json.put("role", version == Version.V1_0 ? "ROLE_" + role.toUpperCase(Locale.ROOT) : role);
    json.put("parts", List.of(part("text", entry.text())));
    return json;
  }

  private Map<String, Object> part(String kind, Object content) {
    return object("kind", older(kind), kind, content);
  }

  private Optional<Map<String, Object>> artifact(Task task) {
    Submission work = task.submission();
    if (work == null || task.status() != Status.SUBMITTED) {
      return Optional.empty();
    }
    List<Map<String, Object>> parts = new ArrayList<>();
    String summary = work.summary();
    if (summary != null) {
      parts.add(part("text", summary));
    }
    parts.add(part("data", result(work)));
    return Optional.of(object("artifactId", "result", "name", "Result", "parts", parts));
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

  private static Map<String, Object> metadata(Task task) {
    Lease lease = task.lease();
    Map<String, Object> json = object("title", task.title(), "status", Wire.word(task.status()));
    json.putAll(
        object("attempts", task.attempts(), "claimed_by", lease == null ? null : lease.agentId()));
    return json;
  }

  /** The value of a key that only 0.3 has. */
  private @Nullable Object older(Object value) {
    return version == Version.V0_3 ? value : null;
  }
}
