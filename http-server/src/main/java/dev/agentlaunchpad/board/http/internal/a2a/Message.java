package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.TaskField;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A message from a caller.
 *
 * @param taskFields what its metadata, or else the request's, says of a new task
 */
record Message(
    String id,
    @Nullable String taskId,
    @Nullable String contextId,
    String text,
    Map<String, Object> taskFields) {
  private static final int TITLE_CHARACTERS = 120;

  /** Metadata is open to anyone's keys, so all others pass unread. */
  private static final Map<String, TaskField> METADATA =
      Map.of(
          "priority", TaskField.PRIORITY,
          "capabilities", TaskField.CAPABILITIES,
          "dependson", TaskField.DEPENDS_ON,
          "dependencies", TaskField.DEPENDS_ON);

  static Message read(Fields request) {
    Fields message = Params.object(request, "message");
    if (!Set.of("ROLE_USER", "user", "1").contains(message.string("role"))) {
      throw Checks.invalid("role must be ROLE_USER, or user in A2A 0.3.");
    }
    String text = String.join("\n\n", message.objects("parts", Message::textOf));
    if (text.isBlank()) {
      throw Checks.invalid("parts has no text; say what is to be done.");
    }
    Map<String, Object> taskFields = taskFields(request);
    taskFields.putAll(taskFields(message));
    return new Message(
        message.id("messageId"),
        message.optionalId("taskId"),
        message.optionalId("contextId"),
        Checks.text("The text of parts", text),
        taskFields);
  }

  private static String textOf(Map<String, ?> part) {
    if (part.get("text") instanceof String text) {
      return text;
    }
    if (Stream.of("data", "file", "raw", "url").anyMatch(part::containsKey)) {
      throw ErrorKind.CONTENT_TYPE_NOT_SUPPORTED.because(
          "Only text parts are taken; put data, or where to find a file, in the text.");
    }
    throw Loose.wrongType("text", "a string", part.get("text"));
  }

  private static Map<String, Object> taskFields(Fields holder) {
    Map<String, Object> fields = new HashMap<>();
    if (holder.has("metadata")) {
      for (Map.Entry<String, ?> entry : holder.object("metadata").entrySet()) {
        TaskField field = METADATA.get(Loose.fold(entry.getKey()));
        if (field != null && entry.getValue() != null) {
          fields.put(field.key(), entry.getValue());
        }
      }
    }
    return fields;
  }

  /** The task that it asks for. */
  TaskSpec.Builder toTask() {
    String firstLine = text.strip().lines().findFirst().orElseThrow().strip();
    return TaskSpec.builder(Wire.clip(firstLine, TITLE_CHARACTERS))
        .description(text)
        .fields(taskFields);
  }
}
