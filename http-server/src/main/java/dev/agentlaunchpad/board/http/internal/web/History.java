package dev.agentlaunchpad.board.http.internal.web;

import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.http.internal.JsonObject;
import dev.agentlaunchpad.board.internal.PlainText;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Events as the page shows them. */
final class History {
  static final int EVENTS = 50;

  private static final Set<EventType> IN_MARKDOWN =
      Set.of(
          EventType.COMMENTED, EventType.SUBMITTED, EventType.REVIEW_REQUESTED, EventType.BLOCKED);
  private static final Set<EventType> LEASING = Set.of(EventType.CLAIMED, EventType.RENEWED);
  private static final Set<EventType> KEEPING_THE_LEASE =
      Set.of(EventType.COMMENTED, EventType.RAN, EventType.FILED, EventType.WAIT_REPORTED);

  private History() {}

  /** The task's latest events, newest first. */
  static List<Event> latest(Queries queries, Task task) {
    return queries.history(task.id(), PageRequest.first(EVENTS)).items();
  }

  /**
   * The claim or renewal of a lease whose expiry these latest events lack. The board logs an expiry
   * only with the task's next change.
   */
  static Optional<Event> lapsedLease(Task task, List<Event> latest) {
    return latest.stream()
        .filter(event -> !KEEPING_THE_LEASE.contains(event.type()))
        .findFirst()
        .filter(event -> LEASING.contains(event.type()) && task.lease() == null)
        .filter(lease -> lease.time().isBefore(task.updatedAt()));
  }

  /** These latest events of a task, and the expiry of its lease if that is not logged yet. */
  static List<Object> withExpiry(Task task, List<Event> latest, int characters) {
    List<Object> json = new ArrayList<>(toJson(latest, characters));
    int place =
        (int) latest.stream().filter(event -> event.time().isAfter(task.updatedAt())).count();
    lapsedLease(task, latest).ifPresent(lease -> json.add(place, expiry(task, lease)));
    return json;
  }

  static JsonObject expiry(Task task, Event lease) {
    return JsonObject.of("sequence", 0)
        .with("time", Wire.time(task.updatedAt()))
        .with("type", Wire.word(EventType.EXPIRED))
        .with("actor", lease.actor())
        .with("task_id", task.id())
        .with("gate", Wire.optionalWord(lease.gate()));
  }

  /** The events, with no text longer than this. */
  static List<Object> toJson(List<Event> events, int characters) {
    return events.stream().map(event -> toJson(event, characters)).toList();
  }

  static Object toJson(Event event, int characters) {
    boolean isMarkdown = IN_MARKDOWN.contains(event.type());
    String text = event.text() == null ? null : PlainText.of(event.text());
    if (text != null) {
      // A program's output ends in its result.
      text =
          isMarkdown
              ? Wire.clip(text, characters)
              : Wire.clipMiddle(text, characters, characters / 2);
    }
    Duration duration = event.duration();
    Usage usage = event.usage();
    return JsonObject.of("sequence", event.sequence())
        .with("time", Wire.time(event.time()))
        .with("type", Wire.word(event.type()))
        .with("actor", event.actor())
        .with("task_id", event.taskId())
        .with("gate", Wire.optionalWord(event.gate()))
        .with("seconds", duration == null ? null : Wire.seconds(duration))
        .with("check_result", Wire.optionalWord(event.checkResult()))
        .with("cost", usage == null ? null : usage.costUsd())
        .with("is_estimate", usage != null && usage.isEstimate())
        .with(isMarkdown ? "markdown" : "text", isMarkdown ? Markdown.of(text) : text);
  }
}
