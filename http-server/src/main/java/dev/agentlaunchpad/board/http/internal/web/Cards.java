package dev.agentlaunchpad.board.http.internal.web;

import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a card shows of a task. Its size is bounded, whatever the task holds. */
final class Cards {
  private static final int CHARACTERS = 200;
  private static final int ENTRIES = 3;

  private Cards() {}

  static Map<String, Object> card(BoardView board, Task task) {
    TaskSpec spec = task.spec();
    JsonObject card =
        board
            .sketch(task)
            .mention()
            .with("status", Wire.word(task.status()))
            .with("priority", spec.priority())
            .with("shares", spec.rewardShares())
            .with("kind", spec.kind())
            .with("labels", spec.labels().stream().limit(ENTRIES).toList())
            .with("assignee", task.assignee())
            .with("attempts", task.attempts())
            .with("max_attempts", spec.maxAttempts())
            .with("retry_at", Wire.optionalTime(task.retryAt()))
            .with("updated_at", Wire.time(task.updatedAt()))
            .with("note", clip(task.reason()))
            .with("obstacle", board.obstacle(task))
            .with("waits_for", JsonObject.startOf(task.blockedBy(), ENTRIES, id -> id))
            .with("strands", JsonObject.startOf(board.strandedBehind(task), ENTRIES, id -> id));
    Lease lease = task.lease();
    if (lease != null) {
      card.with("holder", lease.agentId())
          .with("claimed_at", Wire.time(lease.claimedAt()))
          .with("expires_at", Wire.time(lease.expiresAt()));
    }
    Submission work = task.submission();
    if (work != null) {
      card.with("submitted_by", work.agentId()).with("note", clip(work.summary()));
    }
    return card.build();
  }

  /** The events, with no text longer than this. */
  static List<Object> events(List<Event> events, int characters) {
    return events.stream().map(event -> event(event, characters)).toList();
  }

  private static Object event(Event event, int characters) {
    String text = event.text();
    return JsonObject.of("sequence", event.sequence())
        .with("time", Wire.time(event.time()))
        .with("type", Wire.word(event.type()))
        .with("actor", event.actor())
        .with("task_id", event.taskId())
        .with("text", text == null ? null : Wire.clip(text, characters))
        .build();
  }

  private static @Nullable String clip(@Nullable String text) {
    return text == null ? null : Wire.clip(text, CHARACTERS);
  }
}
