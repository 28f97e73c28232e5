package dev.agentlaunchpad.board.impl.internal.ledger;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Agent;
import dev.agentlaunchpad.board.BlockCause;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Outcome;
import dev.agentlaunchpad.board.PullRequestStage;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.model.GateTerms;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.model.Work;
import dev.agentlaunchpad.board.impl.internal.rules.Readiness;
import dev.agentlaunchpad.board.impl.internal.rules.Revisions;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The values that callers get, as plain records behind the API's interfaces. */
public final class Views {
  private Views() {}

  static Task task(Ledger ledger, TaskRecord task, Predicate<String> isUnfinished) {
    List<String> ancestors = new ArrayList<>(0);
    Set<String> inherited = new LinkedHashSet<>(0);
    for (TaskRecord ancestor : ledger.ancestors(task)) {
      ancestors.add(ancestor.id());
      inherited.addAll(blockedBy(ledger, ancestor, isUnfinished));
      if (ancestor.status() == Status.BLOCKED) {
        inherited.add(ancestor.id());
      }
    }
    return new TaskView(
        task,
        blockedBy(ledger, task, isUnfinished),
        List.copyOf(ancestors),
        List.copyOf(inherited),
        ledger.meta().gates(),
        ledger.now());
  }

  private static List<String> blockedBy(
      Ledger ledger, TaskRecord task, Predicate<String> isUnfinished) {
    if (task.waitsFor() == null) {
      return List.of();
    }
    return task.spec().dependsOn().stream()
        .filter(id -> isUnfinished.test(id) || !ledger.isSubmitted(id))
        .toList();
  }

  static Lease lease(TaskRecord task, Instant now) {
    State.Claimed lease = requireNonNull(task.lease());
    Duration remaining =
        Duration.ofMillis(Math.max(0, lease.expiresAt().toEpochMilli() - now.toEpochMilli()));
    return new LeaseView(
        task.id(),
        lease.agentId(),
        lease.claimedAt(),
        lease.expiresAt(),
        remaining,
        lease.worktree(),
        lease.gate());
  }

  record LeaseView(
      @Override String taskId,
      @Override String agentId,
      @Override Instant claimedAt,
      @Override Instant expiresAt,
      @Override Duration remaining,
      @Override @Nullable String worktree,
      @Override @Nullable Gate gate)
      implements Lease {
    @Override
    public String toString() {
      return agentId
          + " holds "
          + (gate == null ? "" : "the gate " + Wire.word(gate) + " of ")
          + taskId
          + " until "
          + Wire.time(expiresAt);
    }
  }

  public record OutcomeView(@Override Task task, @Override List<String> madeReady)
      implements Outcome {}

  public record AgentView(
      @Override String id,
      @Override List<String> capabilities,
      @Override @Nullable Lease lease,
      @Override Instant lastActedAt)
      implements Agent {}

  record TaskView(
      TaskRecord record,
      @Override List<String> blockedBy,
      @Override List<String> ancestors,
      @Override List<String> inheritedBlockers,
      Set<Gate> boardGates,
      Instant now)
      implements Task {
    @Override
    public String id() {
      return record.id();
    }

    @Override
    public TaskSpec spec() {
      return record.spec();
    }

    @Override
    public Status status() {
      return record.status();
    }

    @Override
    public boolean isReady() {
      return Readiness.isReady(record, now);
    }

    @Override
    public @Nullable String assignee() {
      return record.assignee();
    }

    @Override
    public @Nullable Lease lease() {
      return record.lease() == null ? null : Views.lease(record, now);
    }

    @Override
    public @Nullable Gate gate() {
      return record.gate();
    }

    @Override
    public List<Gate> gates() {
      Work work = record.work();
      if (work != null && record.status().isFinal()) {
        return work.receipt().stream().map(Submission.Pass::gate).toList();
      }
      return List.copyOf(GateTerms.union(record.gates(), boardGates));
    }

    @Override
    public @Nullable String target() {
      return record.terms().target();
    }

    @Override
    public @Nullable String pullRequest() {
      return record.terms().pullRequest();
    }

    @Override
    public @Nullable String pullRequestHead() {
      return record.terms().head();
    }

    @Override
    public @Nullable PullRequestStage pullRequestStage() {
      return record.pullRequestStage();
    }

    @Override
    public Children children() {
      return record.children();
    }

    @Override
    public @Nullable Submission submission() {
      return record.work();
    }

    @Override
    public @Nullable String reason() {
      return record.reason();
    }

    @Override
    public @Nullable BlockCause blockCause() {
      return record.state() instanceof State.Blocked blocked ? blocked.cause() : null;
    }

    @Override
    public int attempts() {
      return record.attempts();
    }

    @Override
    public int setbacks() {
      return record.setbacks();
    }

    @Override
    public @Nullable Instant retryAt() {
      return Readiness.retryAt(record, now);
    }

    @Override
    public boolean isFromTasksFile() {
      return record.isFromFile();
    }

    @Override
    public @Nullable String createdBy() {
      return record.origin().createdBy();
    }

    @Override
    public Instant createdAt() {
      return record.origin().createdAt();
    }

    @Override
    public Instant updatedAt() {
      return record.updatedAt();
    }

    @Override
    public String revision() {
      return Revisions.of(record);
    }

    /** The record's own text is not used, as it would show the hash that a lease is bound to. */
    @Override
    public String toString() {
      return id() + " (" + Wire.word(status()) + "): " + title();
    }
  }
}
