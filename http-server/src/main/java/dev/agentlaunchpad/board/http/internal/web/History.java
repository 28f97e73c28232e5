package dev.agentlaunchpad.board.http.internal.web;

import dev.agentlaunchpad.board.CheckResult;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.internal.PlainText;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Events as the page shows them. */
final class History {
  static final int EVENTS = 50;

  private static final Set<EventType> IN_MARKDOWN =
      Set.of(
          EventType.COMMENTED, EventType.SUBMITTED, EventType.REVIEW_REQUESTED, EventType.BLOCKED);
  private static final Set<EventType> LEASING = Set.of(EventType.CLAIMED, EventType.RENEWED);
  private static final Set<EventType> KEEPING_THE_LEASE =
      Set.of(EventType.COMMENTED, EventType.RAN, EventType.FILED, EventType.WAIT_REPORTED);

  /**
   * The board logs an expiry only with the task's next change. Until then, this stands in for it.
   */
  private record Expiry(@Override String taskId, @Override Instant time, Event lease)
      implements Event {
    @Override
    public long sequence() {
      return 0;
    }

    @Override
    public EventType type() {
      return EventType.EXPIRED;
    }

    @Override
    public @Nullable String actor() {
      return lease.actor();
    }

    @Override
    public @Nullable Gate gate() {
      return lease.gate();
    }

    @Override
    public @Nullable Status status() {
      return null;
    }

    @Override
    public @Nullable String text() {
      return null;
    }

    @Override
    public @Nullable Submission submission() {
      return null;
    }

    @Override
    public @Nullable Duration duration() {
      return null;
    }

    @Override
    public @Nullable Usage usage() {
      return null;
    }

    @Override
    public @Nullable CheckResult checkResult() {
      return null;
    }
  }

  private History() {}

  /** The task's latest events, newest first. */
  static List<Event> latest(Queries queries, Task task) {
    return withExpiry(task, queries.history(task.id(), PageRequest.first(EVENTS)).items());
  }

  /** These latest events of a task, and the expiry of its lease if that is not logged yet. */
  static List<Event> withExpiry(Task task, List<Event> latest) {
    List<Event> events = new ArrayList<>(latest);
    latest.stream()
        .filter(event -> !KEEPING_THE_LEASE.contains(event.type()))
        .findFirst()
        .filter(event -> LEASING.contains(event.type()) && task.lease() == null)
        .filter(lease -> lease.time().isBefore(task.updatedAt()))
        .ifPresent(
            lease ->
                events.add(
                    (int) latest.stream().filter(e -> e.time().isAfter(task.updatedAt())).count(),
                    new Expiry(task.id(), task.updatedAt(), lease)));
    return events;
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
        .with(isMarkdown ? "markdown" : "text", isMarkdown ? Markdown.of(text) : text)
        .build();
  }
}
