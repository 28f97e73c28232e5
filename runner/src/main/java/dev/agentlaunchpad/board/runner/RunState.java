package dev.agentlaunchpad.board.runner;

import dev.agentlaunchpad.board.Task;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a run is doing at one moment. */
public interface RunState {
  /** The machine and the clone that it runs in, as its jobs' names start. Empty as it starts. */
  String name();

  /** When it began. */
  Instant startedAt();

  /** The last event before it began, for {@link Report#after}. */
  long startSequence();

  /** How many attempts it may have under way at once. */
  int jobs();

  /** Whether a person has {@linkplain Runs#pause paused} it. */
  boolean isPaused();

  /** What its agents have cost so far, as {@link Spent#costText} words it. */
  String cost();

  /** All of this as JSON's maps and lists. */
  Map<String, Object> toFields();

  /** What each of its jobs, its reviewer and its check slots is doing. */
  List<Activity> activities();

  /** The first 200 of the merge queue, its head first. Empty while another runner has it. */
  List<Queued> queue();

  /** Whom or what the whole run waits for, in a sentence; null unless it is idle. */
  @Nullable String waitingFor();

  /** The agents that sit out a limit or an outage, by name, and until when. */
  Map<String, Instant> pauses();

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

    /** What its agent has last said or done, on one line; null if nothing yet. */
    @Nullable String action();

    /** What its agents have cost in this run so far, as {@link Spent#costText} words it. */
    String cost();
  }

  /** Work in the merge queue. */
  interface Queued {
    /** The task, as it came to the queue. */
    Task task();

    /** How far it is. */
    Stage stage();
  }

  /** How far work in the queue is. */
  enum Stage {
    /** For a place in the window, or for a slot. */
    WAITING,
    /** Its check is running. */
    CHECKING,
    /** It lands once those ahead of it have. */
    PASSED,
    /** It has failed or conflicts, and is judged when it is at the head. */
    FAILING,
    /** It cannot land yet, and others go past it. */
    ASIDE
  }

  /** A kind of activity. */
  enum Step {
    /** Nothing. */
    IDLE,
    /** An agent works on a task. */
    ATTEMPT,
    /** The check runs on the target, or on handed-in work. */
    CHECK,
    /** An agent reviews. */
    REVIEW
  }
}
