package dev.agentlaunchpad.board;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A task as it stood when it was read: its definition and its state, with expiry applied. */
public interface Task {
  /** The id, unique on the board. */
  String id();

  /** The title of its {@link #spec}. */
  default String title() {
    return spec().title();
  }

  /** The definition. */
  TaskSpec spec();

  /** Where it is in its life. */
  Status status();

  /** Whether it is open, past any retry delay, and has every dependency submitted. */
  boolean isReady();

  /** The dependencies that are not yet submitted, in the order of the definition. */
  List<String> blockedBy();

  /** Whom it is reserved for, by {@link Planner#assign} or else by its definition. */
  @Nullable String assignee();

  /** The live lease; null unless it is claimed. */
  @Nullable Lease lease();

  /** What was handed in; null unless it is in review or submitted. */
  @Nullable Submission submission();

  /** Why it is blocked, failed, expired or cancelled; null otherwise or if none was given. */
  @Nullable String reason();

  /** How many attempts failures and expiries have cost. */
  int attempts();

  /**
   * How many failures, expiries and rejections it has had since a planner last edited, unblocked or
   * recovered it.
   */
  int setbacks();

  /** When its retry delay ends; null unless one is running. */
  @Nullable Instant retryAt();

  /** Whether the tasks file defines it. */
  boolean isFromTasksFile();

  /** Who added it, if anyone was named. */
  @Nullable String createdBy();

  /** When it came on the board. */
  Instant createdAt();

  /** When its definition or status last changed. */
  Instant updatedAt();
}
