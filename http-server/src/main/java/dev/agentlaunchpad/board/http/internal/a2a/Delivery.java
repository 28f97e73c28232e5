package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A webhook and how far its notifications have got.
 *
 * @param task the {@linkplain A2aTasks#identity identity} of its task
 * @param news the {@linkplain #newsOf state of the task} that was last sent, or is being sent
 * @param tries how often that has been tried
 * @param dueAt when to try it again; null once it was delivered or given up
 */
record Delivery(Webhook webhook, String task, String news, int tries, @Nullable Instant dueAt) {
  private static final int MOST_TRIES = 10;
  private static final Duration FIRST_DELAY = Duration.ofSeconds(1);

  /** A reservation outlasts a try. If its server dies, another tries again after this long. */
  private static final Duration RESERVATION = Duration.ofSeconds(30);

  /** A new webhook hears of later changes, and of an outcome that it came too late for. */
  static Delivery of(Webhook webhook, Task task) {
    String known = TaskState.of(task).isOutcome() ? "none" : newsOf(task);
    return new Delivery(webhook, A2aTasks.identity(task), known, 0, null);
  }

  /**
   * An outcome carries its time, because a second question is news even if no poll fell between.
   */
  private static String newsOf(Task task) {
    TaskState state = TaskState.of(task);
    return Wire.word(state) + (state.isOutcome() ? " " + Wire.time(task.updatedAt()) : "");
  }

  boolean isFor(Task current) {
    return task.equals(A2aTasks.identity(current));
  }

  boolean isUpToDate(Task current) {
    return dueAt == null && news.equals(newsOf(current));
  }

  boolean isDue(Task current, Instant now) {
    return dueAt == null ? !isUpToDate(current) : !dueAt.isAfter(now);
  }

  Delivery reserved(Task current, Instant now) {
    String latest = newsOf(current);
    int earlierTries = latest.equals(news) ? tries : 0;
    return new Delivery(webhook, task, latest, earlierTries + 1, now.plus(RESERVATION));
  }

  boolean hasTriesLeft() {
    return tries < MOST_TRIES;
  }

  Delivery postponed(Instant now) {
    return new Delivery(
        webhook, task, news, tries, now.plus(FIRST_DELAY.multipliedBy(1L << (tries - 1))));
  }

  Delivery settled() {
    return new Delivery(webhook, task, news, 0, null);
  }

  Map<String, Object> toStored() {
    return webhook
        .toStored()
        .with("task", task)
        .with("news", news)
        .with("tries", tries)
        .with("due_at", Wire.optionalTime(dueAt));
  }

  static Delivery fromStored(Map<String, ?> stored) {
    Fields json = Fields.of(stored);
    return new Delivery(
        Webhook.fromStored(json),
        json.string("task"),
        json.string("news"),
        (int) json.integer("tries", 0, Integer.MAX_VALUE),
        json.optionalTime("due_at"));
  }
}
