package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A status that a task had at some time, and what there is to say of it. */
record StatusReport(Status status, Instant time, @Nullable String note) {
  static StatusReport of(Task task) {
    String note = task.reason();
    if (task.status() == Status.OPEN && !task.blockedBy().isEmpty()) {
      note = "Waits for " + Wire.clip(String.join(", ", task.blockedBy()), 1000) + ".";
    }
    return of(task.status(), task.updatedAt(), note);
  }

  static StatusReport of(Status status, Instant time, @Nullable String note) {
    boolean inReview = status == Status.IN_REVIEW;
    return new StatusReport(status, time, inReview && note == null ? "Waits for review." : note);
  }

  TaskState state() {
    return TaskState.of(status);
  }
}
