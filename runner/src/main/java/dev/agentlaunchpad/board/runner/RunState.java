package dev.agentlaunchpad.board.runner;

import dev.agentlaunchpad.board.Task;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a run is doing at one moment. */
public interface RunState {
  /** What each of its jobs, its lander and its reviewer is doing. */
  List<Activity> activities();

  /** Whom or what the whole run waits for, in a sentence; null unless it is idle. */
  @Nullable String waitingFor();

  /** When the pause after a rate limit ends; null without one. */
  @Nullable Instant pausedUntil();

  /** What happens in one workspace. */
  interface Activity {
    /** The name under which it takes leases. */
    String agentId();

    /** The end of that name, such as {@code job-1}. */
    default String name() {
      return agentId().substring(agentId().lastIndexOf('/') + 1);
    }

    /** What it is doing. */
    Step step();

    /** The task, as it was claimed; null when idle, and for the check of the target. */
    @Nullable Task task();

    /** When that began. */
    Instant since();

    /** What keeps it from going on; null if nothing does. */
    @Nullable String obstacle();
  }

  /** A kind of activity. */
  enum Step {
    /** Nothing. */
    IDLE,
    /** An agent works on a task. */
    ATTEMPT,
    /** The check runs on the target, or on work before its review. */
    CHECK,
    /** An agent reviews. */
    REVIEW,
    /** Work is merged, checked and put on the target. */
    LAND
  }
}
