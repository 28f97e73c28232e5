package dev.agentlaunchpad.board.operations;

import static dev.agentlaunchpad.board.internal.Json.object;
import static dev.agentlaunchpad.board.internal.Json.with;
import static dev.agentlaunchpad.board.internal.Json.withAny;
import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Agent;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Brief;
import dev.agentlaunchpad.board.Diff;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Outcome;
import dev.agentlaunchpad.board.Page;
import dev.agentlaunchpad.board.Planner;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Transition;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.RunState;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The replies that tools share with each other, with commands or with routes, each an ordered map
 * that {@link Json} writes. A key that does not apply is present, with null; but those of gates,
 * parents, runs and new comments are there only where they apply, so a board without these keeps
 * its replies. Texts are whole here; a tool clips them only to fit a client's limit.
 *
 * <p>Uses nothing of the MCP SDK, so a command or a route can print the same payloads cheaply.
 */
public final class Payloads {
  private Payloads() {}

  /** The envelope of a failure. */
  public static Map<String, Object> error(BoardException failure) {
    return object("error", object("code", failure.code().name(), "message", failure.getMessage()));
  }

  /** The reply of {@code list_tasks}. */
  public static Map<String, Object> listTasks(List<Task> tasks) {
    return object("tasks", PayloadParts.each(tasks, PayloadParts::listed));
  }

  /** The reply of {@code claim}: the lease, and the brief if that has anything to say. */
  public static Map<String, Object> claim(NextClaim claim) {
    Brief brief = requireNonNull(claim.brief());
    Lease lease = requireNonNull(requireNonNull(claim.task()).lease());
    return withAny(lease(lease), "brief", brief.hasSubstance() ? PayloadParts.brief(brief) : null);
  }

  /** The reply of {@code renew}. */
  public static Map<String, Object> lease(Lease lease) {
    Map<String, Object> json = object("task_id", lease.taskId());
    json.put("agent_id", lease.agentId());
    json.put("lease_expires_at", Wire.time(lease.expiresAt()));
    return PayloadParts.withGate(json, lease.gate());
  }

  /** The reply of {@code submit}. */
  public static Map<String, Object> submit(Task task) {
    return PayloadParts.withSubmitter(
        object("task_id", task.id(), "status", Wire.word(task.status())), task);
  }

  /** The reply of {@code status}. */
  public static Map<String, Object> status(Task task) {
    return PayloadParts.status(task);
  }

  /** The reply of {@code claim_next}. */
  public static Map<String, Object> claimNext(NextClaim next) {
    Task task = next.task();
    Brief brief = next.brief();
    NextClaim.Reason reason = next.reason();
    if (task == null) {
      Map<String, Object> json = object("task", null);
      json.put("reason", reason == null ? null : Wire.word(reason));
      json.put("message", next.message());
      json.put("retry_at", Wire.optionalTime(next.retryAt()));
      json.put("drained", next.isDrained());
      return json;
    }
    Map<String, Object> json = object("task", PayloadParts.assignment(task));
    json.put("lease_expires_at", PayloadParts.leaseExpiry(task));
    json.put("resumed", next.isResumed());
    json.put("brief", brief == null ? null : PayloadParts.brief(brief));
    return json;
  }

  /**
   * The reply of {@code release}, {@code fail}, {@code block}, {@code unblock}, {@code cancel},
   * {@code assign}, {@code revoke} and {@code file_task}.
   */
  static Map<String, Object> changed(Task task) {
    Map<String, Object> json = object("task_id", task.id());
    json.put("status", Wire.word(task.status()));
    json.put("assignee", task.assignee());
    json.put("attempts", task.attempts());
    json.put("retry_at", Wire.optionalTime(task.retryAt()));
    json.put("reason", task.reason());
    return PayloadParts.withGate(json, task.gate());
  }

  /** The reply of {@code complete}, {@code move_task}, {@code review} and one task's recovery. */
  static Map<String, Object> outcome(Outcome outcome) {
    Task task = outcome.task();
    Map<String, Object> json = submit(task);
    json.put("column", Wire.word(task.status().column()));
    json.put("lease_expires_at", PayloadParts.leaseExpiry(task));
    json.put("made_ready", outcome.madeReady());
    return PayloadParts.withGate(json, task.gate());
  }

  /** The reply of {@code show_task}. */
  public static Map<String, Object> showTask(Task task, Page<Event> history) {
    Map<String, Object> json = task(task);
    json.putAll(page("history", history, Payloads::event));
    return json;
  }

  /** The reply of {@code update_task} and {@code next_task}: the whole task, or null. */
  public static Map<String, Object> task(@Nullable Task task) {
    return object("task", task == null ? null : PayloadParts.whole(task));
  }

  /** The reply of {@code register_agent}, and an entry of {@code list_agents}. */
  static Map<String, Object> agent(Agent agent) {
    Lease lease = agent.lease();
    Map<String, Object> json = object("agent_id", agent.id());
    json.put("capabilities", agent.capabilities());
    json.put("task_id", lease == null ? null : lease.taskId());
    json.put("lease_expires_at", lease == null ? null : Wire.time(lease.expiresAt()));
    json.put("last_acted_at", Wire.time(agent.lastActedAt()));
    return json;
  }

  /** The reply of {@code add_tasks}. */
  public static Map<String, Object> addTasks(List<Planner.Added> added) {
    return object(
        "tasks",
        PayloadParts.each(added, entry -> PayloadParts.added(entry.task(), entry.isNew())));
  }

  /** The reply of {@code board_summary}. */
  public static Map<String, Object> boardSummary(Summary summary, List<RunState> runs) {
    return withAny(
        PayloadParts.summary(summary), "runs", runs.stream().map(RunState::toFields).toList());
  }

  /** A file that was handed in. */
  public static Object artifact(Submission.Artifact file) {
    return object("path", file.path(), "size", file.size(), "sha256", file.sha256());
  }

  /** An entry of the files in {@code task_diff}. */
  public static Object changedFile(Diff.ChangedFile file) {
    Map<String, Object> json = object("path", file.path(), "renamed_from", file.renamedFrom());
    with(json, "old_mode", file.oldMode(), "new_mode", file.newMode());
    with(json, "binary", file.isBinary(), "added", file.added(), "removed", file.removed());
    return with(json, "patch", file.patch(), "truncated", file.isTruncated());
  }

  /** An entry of the earnings in {@code board_summary}. */
  public static Object earnings(Summary.Earnings earned) {
    return object("agent_id", earned.agentId(), "tasks", earned.tasks(), "shares", earned.shares());
  }

  /** An entry of {@code list_events} and of a task's history. */
  public static Map<String, Object> event(Event event) {
    Status status = event.status();
    Map<String, Object> json = object("sequence", event.sequence());
    json.put("time", Wire.time(event.time()));
    json.put("type", Wire.word(event.type()));
    json.put("actor", event.actor());
    json.put("task_id", event.taskId());
    json.put("status", status == null ? null : Wire.word(status));
    json.put("text", event.text());
    PayloadParts.withGate(json, event.gate());
    withAny(json, "hand_in", PayloadParts.handIn(event.submission()));
    withAny(json, "duration_seconds", PayloadParts.seconds(event.duration()));
    withAny(json, "check_result", Wire.optionalWord(event.checkResult()));
    withAny(json, "denials", event.denials().isEmpty() ? null : event.denials());
    Usage usage = event.usage();
    return withAny(json, "usage", usage == null ? null : usage.toFields());
  }

  /** The reply of {@code list_transitions}. */
  public static Map<String, Object> listTransitions(List<Transition> transitions) {
    return object("transitions", PayloadParts.each(transitions, PayloadParts::transition));
  }

  /** The reply of {@code restore}, {@code reset} and a {@code snapshot} of the digest alone. */
  public static Map<String, Object> digest(String digest) {
    return object("digest", digest);
  }

  static <T> Map<String, Object> page(String key, Page<T> page, Function<T, Object> shape) {
    return object(key, PayloadParts.each(page.items(), shape), "next_cursor", page.nextCursor());
  }
}
