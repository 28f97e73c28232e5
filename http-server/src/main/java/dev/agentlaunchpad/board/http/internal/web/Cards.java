package dev.agentlaunchpad.board.http.internal.web;

import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Summary.Stranded;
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

  /** Enough to name a task and link to it. */
  static JsonObject mention(BoardView board, Task task) {
    return JsonObject.of("id", task.id())
        .with("title", clip(task.title()))
        .with("state", Wire.word(board.standing(task)));
  }

  static Map<String, Object> card(BoardView board, Task task) {
    TaskSpec spec = task.spec();
    JsonObject card =
        mention(board, task)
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
    Stranded stranding = board.stranding(task);
    if (stranding != null) {
      card.with("stranded", Map.of("behind", stranding.behind(), "cause", stranding.cause()));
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
