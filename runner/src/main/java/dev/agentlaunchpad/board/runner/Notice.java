package dev.agentlaunchpad.board.runner;

import dev.agentlaunchpad.board.Task;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One thing that has happened in a run. */
public interface Notice {
  /** When. */
  Instant time();

  /** What. */
  Kind kind();

  /** The job, lander or reviewer that it happened to; null for the run as a whole. */
  @Nullable String agentId();

  /** The task, if it is about one. */
  @Nullable String taskId();

  /** That task as this left it, if a lease on it began or ended. */
  @Nullable Task task();

  /** The whole of the reason or note that {@link #message} may only sum up. */
  @Nullable String reason();

  /** A sentence or two for a person. It may quote a task or a program. */
  String message();

  /** What a notice is about. On the wire, the name in lower case. */
  enum Kind {
    /** A job, the lander or the reviewer has its workspace. */
    READY,
    /** An attempt has begun. */
    CLAIMED,
    /** The check of the target, or of handed-in work, has begun. */
    CHECKING,
    /** A review has begun. */
    REVIEWING,
    /** A landing has begun. */
    LANDING,
    /** An attempt's work was handed in. */
    HANDED_IN,
    /** Work passed the gate {@code check} or {@code review}. */
    PASSED,
    /** Work is on the target. */
    LANDED,
    /** Work was sent back. */
    REJECTED,
    /** An attempt failed, or with no task, the check of the target. */
    FAILED,
    /** A task waits for a person. */
    BLOCKED,
    /** A task or its gate was let go at no cost. */
    RELEASED,
    /** The program ended its lease itself. */
    SETTLED,
    /** A lease ran out or was taken away. */
    LOST,
    /** A program filed another task. */
    FILED,
    /** An agent starts nothing for a while, after a limit or an outage. */
    PAUSED,
    /** The run, or a landing, waits for someone else. */
    WAITING,
    /** Something is wrong, and the run goes on. */
    WARNING,
    /** No more attempts will start. */
    STOPPING,
    /** What an agent may run, said at the start. */
    PERMISSIONS,
    /** An agent gets no more work, for a cause that no wait mends. */
    RETIRED,
    /** A planning agent has said or done something. */
    ACTED
  }
}
