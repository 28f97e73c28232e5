package dev.agentlaunchpad.board.http.internal.web;

import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.http.internal.JsonObject;
import dev.agentlaunchpad.board.internal.PlainText;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.operations.BoardReads;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a card shows of a task. Its size is bounded, whatever the task holds. */
final class Cards {
  private static final int CHARACTERS = 200;
  private static final int END_CHARACTERS = 120;
  private static final int PARSED_CHARACTERS = 1_000;
  private static final int ENTRIES = 3;
  private static final Set<EventType> SETBACKS =
      Set.of(EventType.FAILED, EventType.EXPIRED, EventType.REJECTED);

  private Cards() {}

  static Map<String, Object> card(BoardView board, Task task) {
    TaskSpec spec = task.spec();
    JsonObject card =
        board
            .reference(task)
            .mention()
            .with("status", Wire.word(task.status()))
            .with("priority", spec.priority())
            .with("shares", board.setsShares() ? spec.rewardShares() : null)
            .with("kind", spec.kind())
            .with("labels", spec.labels().stream().limit(ENTRIES).toList())
            .with("assignee", task.assignee())
            .with("attempts", task.attempts())
            .with("max_attempts", spec.maxAttempts())
            .with("retry_at", Wire.optionalTime(task.retryAt()))
            .with("updated_at", Wire.time(task.updatedAt()))
            .with("revision", task.revision())
            .with("note", note(task))
            .with("obstacle", board.obstacle(task))
            .with("waits_for", JsonObject.startOf(BoardReads.blockers(task), ENTRIES, id -> id))
            .with("path_holder", board.pathHolder(task))
            .with("gate", Wire.optionalWord(task.gate()))
            .with("parent", spec.parent())
            .with("parts", progress(task.children()))
            .with("setback", lastSetback(board, task))
            .with("steps", board.steps(task))
            .with("strands", JsonObject.startOf(board.strandedBehind(task), ENTRIES, id -> id));
    Lease lease = task.lease();
    if (lease != null) {
      card.with("holder", lease.agentId())
          .with("claimed_at", Wire.time(lease.claimedAt()))
          .with("expires_at", Wire.time(lease.expiresAt()));
    }
    Submission work = task.submission();
    if (work != null) {
      card.with("submitted_by", work.agentId())
          .with("submitted_at", Wire.time(work.submittedAt()))
          .with(
              "summary",
              work.summary() == null ? null : Wire.clip(words(work.summary()), CHARACTERS));
    }
    return card;
  }

  private static @Nullable Object progress(Task.Children children) {
    return children.total() == 0
        ? null
        : Map.of("done", children.submitted(), "planned", children.total() - children.cancelled());
  }

  private static @Nullable Object lastSetback(BoardView board, Task task) {
    if (task.setbacks() == 0 || task.reason() != null || task.status().isFinal()) {
      return null;
    }
    List<Event> latest = History.latest(board.queries(), task);
    Optional<Event> lapsed = History.lapsedLease(task, latest);
    if (lapsed.isPresent()) {
      return History.expiry(task, lapsed.get());
    }
    return latest.stream()
        .filter(event -> SETBACKS.contains(event.type()))
        .findFirst()
        .map(
            event ->
                JsonObject.of("type", Wire.word(event.type()))
                    .with("gate", Wire.optionalWord(event.gate()))
                    .with("text", shorten(event.text())))
        .orElse(null);
  }

  private static @Nullable String note(Task task) {
    String reason = task.reason();
    return shorten(reason != null && task.status() == Status.BLOCKED ? words(reason) : reason);
  }

  /** A page has many cards, so only the two ends of a long text are parsed. */
  private static String words(String markdown) {
    return Markdown.words(Wire.clipMiddle(markdown, PARSED_CHARACTERS, PARSED_CHARACTERS / 2));
  }

  private static @Nullable String shorten(@Nullable String text) {
    return text == null ? null : Wire.clipMiddle(PlainText.of(text), CHARACTERS, END_CHARACTERS);
  }
}
