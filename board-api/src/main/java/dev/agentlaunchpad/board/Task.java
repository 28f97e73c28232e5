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

  /** Whether it is open, past any retry delay, and waits for no dependency, ancestor or child. */
  boolean isReady();

  /** The dependencies that are not yet submitted, in the order of the definition. */
  List<String> blockedBy();

  /** Whom it is reserved for, by {@link Planner#assign} or else by its definition. */
  @Nullable String assignee();

  /** The live lease: on the task if it is claimed, or on its gate if it is in review. */
  @Nullable Lease lease();

  /** The gate that its work is at; null unless it is in review. */
  @Nullable Gate gate();

  /**
   * The gates that its work has to pass, in order: the board's, its own, and those added to it.
   * Once it is submitted, those that it passed.
   */
  List<Gate> gates();

  /** Where its work is to land, as given to {@link Worker#addGates}. */
  @Nullable String target();

  /** The web address of its latest pull request. It outlasts attempts, and the merge. */
  @Nullable String pullRequest();

  /** The last commit of the pull request's branch that the task's work takes account of. */
  @Nullable String pullRequestHead();

  /** Null unless the work that is handed in now waits for its pull request. */
  @Nullable PullRequestStage pullRequestStage();

  /** The ids of its parent, that task's parent and so on. */
  List<String> ancestors();

  /**
   * What holds it up through its ancestors: their unsubmitted dependencies, and those that are
   * blocked.
   */
  List<String> inheritedBlockers();

  /** The progress of the tasks whose parent it is. */
  Children children();

  /** What was handed in; null unless it is in review or submitted. */
  @Nullable Submission submission();

  /**
   * Why it is blocked, failed, expired or cancelled, or why its work {@linkplain Worker#reportWait
   * waits} at a gate; null otherwise or if none was given.
   */
  @Nullable String reason();

  /** How it came to be blocked; null unless it is. */
  @Nullable BlockCause blockCause();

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

  /**
   * An opaque value for {@link Planner#expecting}. It changes with the definition, status, reason,
   * assignee, holder, hand-in and gate, but not with a comment or the renewal of a lease.
   */
  String revision();

  /** How far a task's children are. */
  interface Children {
    /** How many there are; 0 if the task is no parent. */
    int total();

    /** How many are submitted. */
    int submitted();

    /** How many are cancelled. */
    int cancelled();
  }
}
