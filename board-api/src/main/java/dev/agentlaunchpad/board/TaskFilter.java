package dev.agentlaunchpad.board;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Which tasks a search finds: those that meet every condition set. Null lifts a condition. */
public final class TaskFilter {
  private final @Nullable String query;
  private final boolean unfinished;
  private final @Nullable String parent;
  private final @Nullable String under;
  private final @Nullable String dependsOn;
  private final @Nullable Status status;
  private final @Nullable String label;
  private final @Nullable String kind;
  private final @Nullable String agentId;
  private final @Nullable String chainId;
  private final @Nullable String createdBy;

  private TaskFilter(Builder builder) {
    query = builder.query;
    unfinished = builder.unfinished;
    parent = builder.parent;
    under = builder.under;
    dependsOn = builder.dependsOn;
    status = builder.status;
    label = builder.label;
    kind = builder.kind;
    agentId = builder.agentId;
    chainId = builder.chainId;
    createdBy = builder.createdBy;
  }

  /** Starts a filter that matches every task. */
  public static Builder builder() {
    return new Builder();
  }

  /** The one status that matches, if there is one. */
  public @Nullable Status status() {
    return status;
  }

  /** Whether no submitted or cancelled task matches. */
  public boolean isUnfinishedOnly() {
    return unfinished || (status != null && !status.isFinal());
  }

  /** The one actor whose tasks match, if there is one. */
  public @Nullable String createdBy() {
    return createdBy;
  }

  /** The one task whose children match, if there is one. */
  public @Nullable String parent() {
    return parent;
  }

  /** The one task whose dependents match, if there is one. */
  public @Nullable String dependsOn() {
    return dependsOn;
  }

  /** Whether this task meets every condition. */
  public boolean matches(Task task) {
    TaskSpec spec = task.spec();
    return (status == null || status == task.status())
        && !(unfinished && task.status().isFinal())
        && (label == null || spec.labels().contains(label))
        && (kind == null || kind.equals(spec.kind()))
        && (chainId == null || chainId.equals(spec.chainId()))
        && (createdBy == null || createdBy.equals(task.createdBy()))
        && (parent == null || parent.equals(spec.parent()))
        && (under == null || task.ancestors().contains(under))
        && (dependsOn == null || spec.dependsOn().contains(dependsOn))
        && (agentId == null || involves(task, agentId))
        && (query == null || mentionsAll(task, query));
  }

  private static boolean involves(Task task, String agentId) {
    Lease lease = task.lease();
    Submission submission = task.submission();
    return agentId.equals(task.assignee())
        || (lease != null && agentId.equals(lease.agentId()))
        || (submission != null && agentId.equals(submission.agentId()));
  }

  private static boolean mentionsAll(Task task, String query) {
    TaskSpec spec = task.spec();
    String description = requireNonNullElse(spec.description(), "");
    String labels = String.join(" ", spec.labels());
    String text =
        String.join(" ", task.id(), spec.title(), description, labels).toLowerCase(Locale.ROOT);
    return Arrays.stream(query.split(" ", -1)).allMatch(text::contains);
  }

  @Override
  public String toString() {
    return Wire.describe(
        "TaskFilter",
        "query",
        query,
        "status",
        status,
        "unfinished",
        unfinished,
        "label",
        label,
        "kind",
        kind,
        "parent",
        parent,
        "under",
        under,
        "dependsOn",
        dependsOn,
        "agentId",
        agentId,
        "chainId",
        chainId,
        "createdBy",
        createdBy);
  }

  /** Builds a {@link TaskFilter}. */
  public static final class Builder {
    private @Nullable String query;
    private boolean unfinished;
    private @Nullable String parent;
    private @Nullable String under;
    private @Nullable String dependsOn;
    private @Nullable Status status;
    private @Nullable String label;
    private @Nullable String kind;
    private @Nullable String agentId;
    private @Nullable String chainId;
    private @Nullable String createdBy;

    private Builder() {}

    /** Words that all occur, in any case, in the id, title, description or labels. */
    public Builder query(@Nullable String query) {
      String words = Checks.optionalText("query", query);
      this.query = words == null ? null : words.replaceAll("\\s", " ").toLowerCase(Locale.ROOT);
      return this;
    }

    /** The task has this status. */
    public Builder status(@Nullable Status status) {
      this.status = status;
      return this;
    }

    /** The task is neither submitted nor cancelled. */
    public Builder unfinished(boolean only) {
      this.unfinished = only;
      return this;
    }

    /** The task has this label. */
    public Builder label(@Nullable String label) {
      this.label = label;
      return this;
    }

    /** The task is of this kind. */
    public Builder kind(@Nullable String kind) {
      this.kind = kind;
      return this;
    }

    /** This agent holds the task, handed it in or is its assignee. */
    public Builder agentId(@Nullable String agentId) {
      this.agentId = agentId;
      return this;
    }

    /** The task has this chain id. */
    public Builder chainId(@Nullable String chainId) {
      this.chainId = chainId;
      return this;
    }

    /** This actor added the task. */
    public Builder createdBy(@Nullable String createdBy) {
      this.createdBy = createdBy;
      return this;
    }

    /** The task is a child of this one. */
    public Builder parent(@Nullable String taskId) {
      this.parent = Checks.optionalId("parent", taskId);
      return this;
    }

    /** The task is a child of this one, or lies further beneath it. */
    public Builder under(@Nullable String taskId) {
      this.under = Checks.optionalId("parent", taskId);
      return this;
    }

    /** The task has this one among its dependencies. */
    public Builder dependsOn(@Nullable String taskId) {
      this.dependsOn = Checks.optionalId("depends_on", taskId);
      return this;
    }

    /** The filter. */
    public TaskFilter build() {
      return new TaskFilter(this);
    }
  }
}
