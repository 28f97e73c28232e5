package dev.agentlaunchpad.board.impl.internal.model;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A task as stored: a definition and a state.
 *
 * @param nextSpec the tasks file's definition, while an attempt is held to stricter terms
 * @param setbacks failures, expiries and rejections since a planner last stepped in
 * @param assignedTo a planner's reservation, which overrides the tasks file's
 * @param waitsFor one dependency that is not submitted, or null if all are. It is derived, and kept
 *     so that readiness can be indexed and a submission rewrites only the dependents that it moves.
 */
public record TaskRecord(
    TaskSpec spec,
    @Nullable TaskSpec nextSpec,
    Origin origin,
    State state,
    int attempts,
    int setbacks,
    @Nullable String assignedTo,
    @Nullable String waitsFor,
    Instant updatedAt)
    implements Stored {
  private static final int MOST_ATTEMPTS = Integer.MAX_VALUE - 1;

  /** A task on which nothing has happened. */
  public static TaskRecord fresh(TaskSpec spec, Origin origin) {
    return new TaskRecord(spec, null, origin, State.OPEN, 0, 0, null, null, origin.createdAt());
  }

  public static TaskRecord fromFields(Map<String, ?> json) {
    Fields fields =
        Fields.of(json)
            .only(
                "definition",
                "next_definition",
                "state",
                "attempts",
                "setbacks",
                "assigned_to",
                "waits_for",
                "origin",
                "updated_at");
    TaskSpec spec = TaskSpec.fromFields(fields.object("definition"));
    Checks.id("id", spec.id());
    int attempts = (int) fields.integer("attempts", 0, MOST_ATTEMPTS, 0);
    Origin origin = Origin.fromFields(fields.object("origin"));
    return new TaskRecord(
        spec,
        fields.has("next_definition")
            ? TaskSpec.fromFields(fields.object("next_definition")).toBuilder()
                .id(spec.id())
                .build()
            : null,
        origin,
        fields.has("state") ? StateJson.read(fields.object("state")) : State.OPEN,
        attempts,
        (int) fields.integer("setbacks", 0, MOST_ATTEMPTS, attempts),
        fields.optionalId("assigned_to"),
        fields.optionalId("waits_for"),
        requireNonNullElse(fields.optionalTime("updated_at"), origin.createdAt()));
  }

  /**
   * Whether work on a task of this status can still be handed in or approved, with no new claim.
   */
  public static boolean isAttemptUnderWay(Status status) {
    return switch (status) {
      case CLAIMED, IN_REVIEW, FAILED, EXPIRED -> true;
      case OPEN, BLOCKED, SUBMITTED, CANCELLED -> false;
    };
  }

  public String id() {
    return requireNonNull(spec.id());
  }

  /** The definition as its author last gave it. */
  public TaskSpec definition() {
    return requireNonNullElse(nextSpec, spec);
  }

  public Status status() {
    return state.status();
  }

  public boolean isHidden() {
    return origin.source() == Origin.Source.LEFT_FILE;
  }

  public boolean isFromFile() {
    return origin.source() == Origin.Source.FILE;
  }

  /** Whether tasks that depend on this one may go ahead. */
  public boolean freesDependents() {
    return state instanceof State.Submitted && !isHidden();
  }

  public @Nullable String assignee() {
    return assignedTo != null ? assignedTo : spec.assignee();
  }

  public State.@Nullable Claimed lease() {
    return state instanceof State.Claimed lease ? lease : null;
  }

  public @Nullable Work work() {
    if (state instanceof State.InReview review) {
      return review.work();
    }
    return state instanceof State.Submitted submitted ? submitted.work() : null;
  }

  /** Who lost the attempt that left the task failed or expired. */
  public @Nullable String lastHolder() {
    if (state instanceof State.Failed failed) {
      return failed.lastHolder();
    }
    return state instanceof State.Expired expired ? expired.lastHolder() : null;
  }

  public @Nullable String reason() {
    if (state instanceof State.Blocked blocked) {
      return blocked.reason();
    }
    if (state instanceof State.Failed failed) {
      return failed.reason();
    }
    if (state instanceof State.Expired expired) {
      return expired.reason();
    }
    return state instanceof State.Cancelled cancelled ? cancelled.reason() : null;
  }

  public TaskRecord withSpec(TaskSpec spec, Instant now) {
    return new TaskRecord(spec, null, origin, state, attempts, setbacks, assignedTo, waitsFor, now);
  }

  public TaskRecord withNextSpec(@Nullable TaskSpec nextSpec) {
    return new TaskRecord(
        spec, nextSpec, origin, state, attempts, setbacks, assignedTo, waitsFor, updatedAt);
  }

  /** The task without its long texts, for a list. Never to be stored. */
  public TaskRecord outline() {
    Work work = work();
    if (spec.description() == null && spec.criteria().isEmpty() && work == null) {
      return this;
    }
    State bare =
        work == null
            ? state
            : state instanceof State.InReview
                ? new State.InReview(work.outline())
                : new State.Submitted(work.outline());
    return new TaskRecord(
        spec.toBuilder().description(null).criteria(List.of()).build(),
        null,
        origin,
        bare,
        attempts,
        setbacks,
        assignedTo,
        waitsFor,
        updatedAt);
  }

  public TaskRecord withOrigin(Origin origin) {
    return new TaskRecord(
        spec, nextSpec, origin, state, attempts, setbacks, assignedTo, waitsFor, updatedAt);
  }

  public TaskRecord withState(State state, Instant now) {
    boolean goesOn = isAttemptUnderWay(state.status());
    return new TaskRecord(
        goesOn ? spec : definition(),
        goesOn ? nextSpec : null,
        origin,
        state,
        attempts,
        setbacks,
        assignedTo,
        waitsFor,
        state.status() == status() ? updatedAt : now);
  }

  public TaskRecord withAttempts(int attempts, int setbacks) {
    return new TaskRecord(
        spec,
        nextSpec,
        origin,
        state,
        Math.min(attempts, MOST_ATTEMPTS),
        Math.min(setbacks, MOST_ATTEMPTS),
        assignedTo,
        waitsFor,
        updatedAt);
  }

  public TaskRecord withAssignedTo(@Nullable String assignedTo, Instant now) {
    return new TaskRecord(
        spec, nextSpec, origin, state, attempts, setbacks, assignedTo, waitsFor, now);
  }

  public TaskRecord withWaitsFor(@Nullable String waitsFor) {
    return new TaskRecord(
        spec, nextSpec, origin, state, attempts, setbacks, assignedTo, waitsFor, updatedAt);
  }

  @Override
  public Kind kind() {
    return Kind.TASK;
  }

  @Override
  public String key() {
    return Keys.task(id());
  }

  @Override
  public List<String> indexKeys() {
    return Index.keysOf(this);
  }

  @Override
  public Map<String, @Nullable Object> toFields() {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("definition", spec.toFields());
    json.put("next_definition", nextSpec == null ? null : nextSpec.toFields());
    json.put(
        "state",
        state instanceof State.Open open && open.retryAt() == null ? null : StateJson.write(this));
    json.put("attempts", attempts == 0 ? null : attempts);
    json.put("setbacks", setbacks == attempts ? null : setbacks);
    json.put("assigned_to", assignedTo);
    json.put("waits_for", waitsFor);
    json.put("origin", origin.toFields());
    json.put("updated_at", updatedAt.equals(origin.createdAt()) ? null : Wire.time(updatedAt));
    return json;
  }

  @Override
  public int weight() {
    int weight = 250 + spec.title().length() + requireNonNullElse(spec.description(), "").length();
    for (Criterion criterion : spec.criteria()) {
      weight += criterion.text().length();
    }
    return weight + 16 * (spec.dependsOn().size() + spec.paths().size() + spec.labels().size());
  }
}
