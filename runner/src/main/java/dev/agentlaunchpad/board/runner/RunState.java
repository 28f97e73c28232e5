package dev.agentlaunchpad.board.runner;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a run is doing at one moment.
 *
 * @param name the machine and the clone that it runs in, as its jobs' names start; empty as it
 *     starts
 * @param startSequence the last event before it began, for {@link Report#after}
 * @param jobs how many attempts it may have under way at once
 * @param isPaused whether a person has {@linkplain Runs#pause paused} it
 * @param cost what its agents have cost so far, as {@link Spent#costText} words it
 * @param activities what each of its jobs, its reviewer and its check slots is doing
 * @param queue the first 200 of the merge queue, its head first; empty while another runner has it
 * @param waitingFor whom or what the whole run waits for, in a sentence; null unless it is idle
 * @param pauses the agents that sit out a limit or an outage, by name, and until when
 */
public record RunState(
    String name,
    Instant startedAt,
    long startSequence,
    int jobs,
    boolean isPaused,
    String cost,
    List<Activity> activities,
    List<Queued> queue,
    @Nullable String waitingFor,
    Map<String, Instant> pauses) {
  /** All of this as JSON's maps and lists. */
  public Map<String, Object> toFields() {
    Map<String, String> ends = new LinkedHashMap<>();
    pauses.forEach((agent, end) -> ends.put(agent, Wire.time(end)));
    Map<String, Object> json = Json.object("name", name, "started_at", Wire.time(startedAt));
    Json.with(json, "start_sequence", startSequence, "jobs", jobs, "paused", isPaused);
    Json.with(json, "cost", cost, "waiting_for", waitingFor, "pauses", ends);
    json.put("activities", activities.stream().map(Activity::toFields).toList());
    json.put("queue", queue.stream().map(Queued::toFields).toList());
    return json;
  }

  /**
   * What happens in one workspace, and since when.
   *
   * @param agentId the name under which it takes leases
   * @param task the task, as it was claimed; null when idle, and for the check of the target
   * @param action what its agent has last said or done, on one line; null if nothing yet
   * @param cost what its agents have cost in this run so far, as {@link Spent#costText} words it
   */
  public record Activity(
      String agentId,
      Step step,
      @Nullable Task task,
      Instant since,
      @Nullable String action,
      String cost) {
    /** The end of the agent's name, such as {@code job-1}. */
    public String name() {
      return agentId.substring(agentId.lastIndexOf('/') + 1);
    }

    private Map<String, Object> toFields() {
      Map<String, Object> json = Json.object("agent_id", agentId, "step", Wire.word(step));
      Json.with(json, "task_id", task == null ? null : task.id());
      return Json.with(json, "since", Wire.time(since), "action", action, "cost", cost);
    }
  }

  /** Work in the merge queue: the task as it came there, and how far it is. */
  public record Queued(Task task, Stage stage) {
    private Map<String, Object> toFields() {
      return Json.object("task_id", task.id(), "stage", Wire.word(stage));
    }
  }

  /** How far work in the queue is. */
  public enum Stage {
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
  public enum Step {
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
