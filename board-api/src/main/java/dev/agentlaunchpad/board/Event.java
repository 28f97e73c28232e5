package dev.agentlaunchpad.board;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One entry of the log. Each is stored in the same transaction as its change. */
public interface Event {
  /** Its place in the log, counting from 1 without gaps. */
  long sequence();

  /** When it was recorded. */
  Instant time();

  /** What happened. */
  EventType type();

  /** Who did it, if anyone was named. For an expiry, whose lease it was. */
  @Nullable String actor();

  /** The task; null for an event of an agent or of the whole board. */
  @Nullable String taskId();

  /** The task's status afterwards. */
  @Nullable Status status();

  /** The comment, note, reason or summary that came with it. */
  @Nullable String text();

  /** The gate that it happened at, or that a hand-in has come to. */
  @Nullable Gate gate();

  /** The work that was sent back, cancelled or is to be redone. */
  @Nullable Submission submission();

  /** How long the program ran, for {@link EventType#RAN}. */
  @Nullable Duration duration();

  /** What the program used, for {@link EventType#RAN}. */
  @Nullable Usage usage();

  /** How the check ended, for an event of {@link Worker#recordCheck}. */
  @Nullable CheckResult checkResult();

  /**
   * What the program was not allowed, for {@link EventType#RAN}: commands, and {@code
   * tool(subject)}.
   */
  default List<String> denials() {
    return List.of();
  }
}
