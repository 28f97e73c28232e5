package dev.agentlaunchpad.board.http.internal.web;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.http.internal.JsonObject;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Enough of a task to name it, link to it and chart it, and none of its long texts.
 *
 * @param doneAt when it passed its last gate; null unless it is submitted
 */
record TaskReference(
    String id,
    String title,
    DisplayStatus state,
    @Nullable String parent,
    List<String> dependsOn,
    List<String> blockedBy,
    Instant createdAt,
    @Nullable Instant doneAt) {
  private static final int TITLE_CHARACTERS = 200;

  static TaskReference of(Task task, DisplayStatus state) {
    return new TaskReference(
        task.id(),
        Wire.clip(task.title(), TITLE_CHARACTERS),
        state,
        task.spec().parent(),
        task.spec().dependsOn(),
        task.blockedBy(),
        task.createdAt(),
        state == DisplayStatus.SUBMITTED ? task.updatedAt() : null);
  }

  JsonObject mention() {
    return JsonObject.of("id", id).with("title", title).with("state", Wire.word(state));
  }
}
