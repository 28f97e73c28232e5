package dev.agentlaunchpad.board.impl.internal.model;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.PullRequestStage;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.TaskSpec;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A task as stored: a definition and a state.
 *
 * @param spec the definition that counts
 * @param fileSpec the tasks file's, if that differs: the board may have changed the dependencies,
 *     and an attempt keeps the terms that it began with
 * @param setbacks failures, expiries and rejections since a planner last stepped in
 * @param assignedTo a planner's reservation, which overrides the tasks file's
 * @param waitsFor one dependency that is not submitted, or else the parent if that holds its
 *     children up. It is derived, and kept so that readiness can be indexed and a submission
 *     rewrites only the dependents that it moves.
 */
public record TaskRecord(
    TaskSpec spec,
    @Nullable TaskSpec fileSpec,
    Origin origin,
    State state,
    int attempts,
    int setbacks,
    @Nullable String assignedTo,
    GateTerms terms,
    @Nullable String waitsFor,
    ChildCounts children,
    Instant updatedAt)
    implements Stored {
  static final int MOST_ATTEMPTS = Integer.MAX_VALUE - 1;

  /** A task on which nothing has happened. */
  public static TaskRecord fresh(TaskSpec spec, Origin origin) {
    return new TaskRecord(
        spec,
        null,
        origin,
        State.OPEN,
        0,
        0,
        null,
        GateTerms.NONE,
        null,
        ChildCounts.NONE,
        origin.createdAt());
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
    return requireNonNullElse(fileSpec, spec);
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

  /** The lease on the task or on its gate. */
  public State.@Nullable Claimed lease() {
    if (state instanceof State.InReview review) {
      return review.lease();
    }
    return state instanceof State.Claimed lease ? lease : null;
  }

  /** Whether a dependency, an ancestor or a child keeps it from being ready. */
  public boolean isWaiting() {
    return waitsFor != null || children.unfinished() > 0;
  }

  public boolean holdsChildren() {
    return !isHidden() && (waitsFor != null || state instanceof State.Blocked);
  }

  /** The gates that the attempt under way has to pass, in order. */
  public Set<Gate> gates() {
    Set<Gate> gates = GateTerms.union(terms.agreed(), terms.added());
    if (spec.review()) {
      gates.add(Gate.REVIEW);
    }
    return gates;
  }

  /** The gate that its work is at. Work that format 1 left in review may name none. */
  public @Nullable Gate gate() {
    if (!(state instanceof State.InReview review)) {
      return null;
    }
    State.Claimed lease = review.lease();
    return lease != null
        ? lease.gate()
        : review.work().yetToPass(gates()).stream().findFirst().orElse(Gate.REVIEW);
  }

  /** Whether it has work that is on its way to the target branch. */
  public boolean isToLand() {
    return state instanceof State.InReview review
        && review.work().yetToPass(gates()).contains(Gate.LAND);
  }

  public @Nullable Work work() {
    if (state instanceof State.InReview review) {
      return review.work();
    }
    return state instanceof State.Submitted submitted ? submitted.work() : null;
  }

  /** Who lost the attempt that left the task failed or expired. */
  public @Nullable String lastHolder() {
    return state instanceof State.Lost lost ? lost.lastHolder() : null;
  }

  public @Nullable PullRequestStage pullRequestStage() {
    State.Wait wait = waiting();
    return wait == null ? null : wait.stage();
  }

  private State.@Nullable Wait waiting() {
    State.Wait wait = state instanceof State.InReview review ? review.waiting() : null;
    return wait != null && wait.gate() == gate() ? wait : null;
  }

  public @Nullable String reason() {
    State.Wait wait = waiting();
    if (wait != null) {
      return wait.reason();
    }
    if (state instanceof State.Blocked blocked) {
      return blocked.reason();
    }
    if (state instanceof State.Lost lost) {
      return lost.reason();
    }
    return state instanceof State.Cancelled cancelled ? cancelled.reason() : null;
  }

  public TaskRecord withSpec(TaskSpec spec, Instant now) {
    return withSpecs(spec, spec, now);
  }

  /** The task under one definition, while its author's is another. */
  public TaskRecord withSpecs(TaskSpec spec, TaskSpec defined, Instant now) {
    return withDefinition(spec, spec.equals(defined) ? null : defined, origin, assignedTo, now);
  }

  /** The task with other dependencies, be it the board's or the tasks file's. */
  public TaskRecord withDependsOn(Collection<String> dependencies, Instant now) {
    TaskSpec changed = spec.toBuilder().dependsOn(List.copyOf(dependencies)).build();
    return withSpecs(changed, isFromFile() ? definition() : changed, now);
  }

  public TaskRecord withTerms(GateTerms terms) {
    return withProgress(state, attempts, setbacks, terms, updatedAt);
  }

  /** The task without its long texts, for a list. Never to be stored. */
  public TaskRecord outline() {
    Work work = work();
    if (spec.description() == null && spec.criteria().isEmpty() && work == null) {
      return this;
    }
    State bare =
        state instanceof State.InReview review
            ? new State.InReview(
                review.work().outline(), review.since(), review.lease(), review.waiting())
            : state instanceof State.Submitted done
                ? new State.Submitted(done.work().outline(), done.byBoard())
                : state;
    TaskSpec brief = spec.toBuilder().description(null).criteria(List.of()).build();
    return withDefinition(brief, null, origin, assignedTo, updatedAt)
        .withProgress(bare, attempts, setbacks, terms, updatedAt);
  }

  public TaskRecord withOrigin(Origin origin) {
    return withDefinition(spec, fileSpec, origin, assignedTo, updatedAt);
  }

  /** The task in another state. When an attempt ends, so do the terms that only it was held to. */
  public TaskRecord withState(State state, Instant now) {
    Instant changed = state.status() == status() ? updatedAt : now;
    boolean goesOn = isAttemptUnderWay(state.status());
    TaskRecord moved =
        withProgress(state, attempts, setbacks, goesOn ? terms : terms.lasting(), changed);
    return goesOn || fileSpec == null
        ? moved
        : moved.withSpecs(
            fileSpec.toBuilder().dependsOn(spec.dependsOn()).build(), fileSpec, changed);
  }

  public TaskRecord withAttempts(int attempts, int setbacks) {
    return withProgress(
        state,
        Math.min(attempts, MOST_ATTEMPTS),
        Math.min(setbacks, MOST_ATTEMPTS),
        terms,
        updatedAt);
  }

  public TaskRecord withAssignedTo(@Nullable String assignedTo, Instant now) {
    return withDefinition(spec, fileSpec, origin, assignedTo, now);
  }

  public TaskRecord withDerived(@Nullable String waitsFor, ChildCounts children) {
    return new TaskRecord(
        spec,
        fileSpec,
        origin,
        state,
        attempts,
        setbacks,
        assignedTo,
        terms,
        waitsFor,
        children,
        updatedAt);
  }

  /** A copy in which what its author decides is replaced. */
  private TaskRecord withDefinition(
      TaskSpec spec,
      @Nullable TaskSpec fileSpec,
      Origin origin,
      @Nullable String assignedTo,
      Instant at) {
    return new TaskRecord(
        spec,
        fileSpec,
        origin,
        state,
        attempts,
        setbacks,
        assignedTo,
        terms,
        waitsFor,
        children,
        at);
  }

  /** A copy in which what the work on it decides is replaced. */
  private TaskRecord withProgress(
      State state, int attempts, int setbacks, GateTerms terms, Instant at) {
    return new TaskRecord(
        spec,
        fileSpec,
        origin,
        state,
        attempts,
        setbacks,
        assignedTo,
        terms,
        waitsFor,
        children,
        at);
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
    return Index.keysOf(this, spec.dependsOn());
  }

  @Override
  public Map<String, @Nullable Object> toFields() {
    return TaskJson.write(this);
  }

  @Override
  public int weight() {
    int weight = 250 + spec.title().length() + requireNonNullElse(spec.description(), "").length();
    for (Criterion criterion : spec.criteria()) {
      weight += criterion.text().length();
    }
    Work work = work();
    return weight
        + (work == null ? 0 : work.weight())
        + 16 * (spec.dependsOn().size() + spec.paths().size() + spec.labels().size());
  }
}
