package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import java.util.Map;
import java.util.function.Consumer;

/** Works out the events of one stream from the sightings of its task. */
final class Updates {
  private final Shapes shapes;
  private final Inbox inbox;
  private final Consumer<Map<String, Object>> sink;
  private Progress shown;

  Updates(Task first, Shapes shapes, Inbox inbox, Consumer<Map<String, Object>> sink) {
    this.shown = Progress.of(first);
    this.shapes = shapes;
    this.inbox = inbox;
    this.sink = sink;
  }

  /** Sends what is new, and tells whether that was an outcome, which ends a stream. */
  boolean catchUp(Sighting sighting) {
    Task task = sighting.task();
    for (Event event : sighting.news()) {
      Status status = event.status();
      // An outcome that is already over again would end the stream for nothing.
      if (status == null || TaskState.of(status).isOutcome()) {
        continue;
      }
      boolean isReport =
          event.type() == EventType.COMMENTED && inbox.messageId(task, event).isEmpty();
      if (status != shown.status() || isReport) {
        show(task, Progress.of(status, event.time(), event.text()));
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
    show(task, Progress.of(task));
  }

  private void show(Task task, Progress progress) {
    shown = progress;
    sink.accept(shapes.statusEvent(task, progress));
  }
}
