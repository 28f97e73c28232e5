package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import java.util.Map;
import java.util.function.Consumer;

/** Works out the events of one stream from the changes to its task. */
final class Updates {
  private final A2aShapes shapes;
  private final MessageHandler messages;
  private final Consumer<Map<String, Object>> sink;
  private StatusReport shown;

  Updates(
      Task first, A2aShapes shapes, MessageHandler messages, Consumer<Map<String, Object>> sink) {
    this.shown = StatusReport.of(first);
    this.shapes = shapes;
    this.messages = messages;
    this.sink = sink;
  }

  /** Sends what is new, and tells whether that was an outcome, which ends a stream. */
  boolean catchUp(TaskChanges changes) {
    Task task = changes.task();
    for (Event event : changes.events()) {
      Status status = event.status();
      // An outcome that is already over again would end the stream for nothing.
      if (status == null || TaskState.of(status).isOutcome()) {
        continue;
      }
      boolean isReport =
          event.type() == EventType.COMMENTED && messages.messageId(task, event).isEmpty();
      if (status != shown.status() || isReport) {
        show(task, StatusReport.of(status, event.time(), event.text()));
      }
    }
    if (task.status() == shown.status()) {
      return false;
    }
    showPresent(task);
    return shown.state().isOutcome();
  }

  void showPresent(Task task) {
    shapes.artifactEvent(task).ifPresent(sink);
    show(task, StatusReport.of(task));
  }

  private void show(Task task, StatusReport report) {
    shown = report;
    sink.accept(shapes.statusEvent(task, report));
  }
}
