package dev.agentlaunchpad.board;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The answer to a request for work: a task with its lease and brief, or why there is none. */
public interface NextClaim {
  /** The task claimed, which carries its lease; null if there was none to take. */
  @Nullable Task task();

  /** The brief of the task; null without one. */
  @Nullable Brief brief();

  /** Whether the agent held the task before this call. */
  boolean isResumed();

  /** Why nothing was claimed; null with a task. */
  @Nullable Reason reason();

  /** What to do next, for a person or a model. */
  String message();

  /** The next time at which a lease or a retry delay ends; null with a task or if none does. */
  @Nullable Instant retryAt();

  /** Whether nothing more can become ready for this agent unless a planner steps in. */
  boolean isDrained();

  /** Why there is nothing to claim: the first that applies. */
  enum Reason {
    /** Work is leased, in review, in a retry delay or behind a path conflict. Ask again. */
    WAITING,
    /**
     * Tasks are ready, but they are reserved for others, need other capabilities or are not those
     * asked for. At a gate, the work may be the agent's own.
     */
    NO_MATCH,
    /** Tasks are left, but none can move until a person acts. */
    STUCK,
    /** Every task is submitted or cancelled. */
    DONE
  }
}
