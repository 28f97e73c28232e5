package dev.agentlaunchpad.board;

import java.time.Instant;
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
}
