package dev.agentlaunchpad.board;

/** What an {@link Event} records. On the wire, the name in lower case. */
public enum EventType {
  /** A planner added the task. */
  ADDED,
  /** An import added the task. */
  IMPORTED,
  /** Its definition was edited. */
  UPDATED,
  /** It was reserved for an agent, or the reservation was lifted. */
  ASSIGNED,
  /** An agent took a lease. */
  CLAIMED,
  /** The lease was extended. */
  RENEWED,
  /** The holder gave the task back. */
  RELEASED,
  /** The holder gave up an attempt. */
  FAILED,
  /** The lease ran out. */
  EXPIRED,
  /** The task was put on hold. */
  BLOCKED,
  /** The hold was lifted. */
  UNBLOCKED,
  /** Work was handed in and is final. */
  SUBMITTED,
  /** Work was handed in for review. */
  REVIEW_REQUESTED,
  /** The work passed a gate. */
  APPROVED,
  /** The work was sent back from a gate. */
  REJECTED,
  /** A planner settled the task. */
  RECOVERED,
  /** The task was given up. */
  CANCELLED,
  /** Someone commented. */
  COMMENTED,
  /** The task was removed. */
  DELETED,
  /** An agent registered its capabilities. */
  AGENT_REGISTERED,
  /** A new or changed tasks file was taken in. */
  TASKS_FILE_READ,
  /** The board was reset. */
  RESET,
  /** A planner ended someone's lease. */
  REVOKED,
  /** The holder divided the task into children. */
  SPLIT,
  /** The holder filed another task that it came upon. */
  FILED,
  /** A follow-up was added to do finished work again. Logged for both tasks. */
  REDONE,
  /** Gates were added to the task. */
  GATES_ADDED,
  /** The board's gates were set. */
  POLICY_CHANGED,
  /** A program ran on the task. The text is the end of its output. */
  RAN,
  /** Work cannot pass its gate for the reason in the text. Without a text, it can again. */
  WAIT_REPORTED,
  /** A task was added to undo this one's work. */
  REVERTED
}
