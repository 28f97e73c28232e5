package dev.agentlaunchpad.board;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.TaskField;
import java.time.Duration;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The definition of a task. Only the title is required; each other part is off when absent. */
public final class TaskSpec {
  private final EnumMap<TaskField, Object> values;

  private TaskSpec(EnumMap<TaskField, Object> values) {
    this.values = values;
  }

  /** Starts a definition with this title. */
  public static Builder builder(String title) {
    return new Builder(new EnumMap<>(TaskField.class)).title(title);
  }

  /** Reads a task's JSON object as {@link Builder#fields} does. */
  public static TaskSpec fromFields(Map<String, ?> json) {
    return new Builder(new EnumMap<>(TaskField.class)).fields(json).build();
  }

  /** A builder that starts from this definition. */
  public Builder toBuilder() {
    return new Builder(values.clone());
  }

  /** The JSON object of this task, without the fields that have their default. */
  public Map<String, Object> toFields() {
    Map<String, Object> fields = new LinkedHashMap<>();
    values.forEach((field, value) -> fields.put(field.key(), TaskField.toJson(value)));
    return fields;
  }

  /** The id; null to have the board make one. */
  public @Nullable String id() {
    return (String) values.get(TaskField.ID);
  }

  /** One line that says what to do. */
  public String title() {
    return (String) requireNonNull(values.get(TaskField.TITLE));
  }

  /** Lower is more urgent. Default 3. */
  public int priority() {
    return (int) values.getOrDefault(TaskField.PRIORITY, TaskField.DEFAULT_PRIORITY);
  }

  /**
   * What finishing it earns. Default 1; 0 for a task that a worker made, until a planner sets it.
   */
  public long rewardShares() {
    return (long) values.getOrDefault(TaskField.REWARD_SHARES, TaskField.DEFAULT_SHARES);
  }

  /** Whether the task is worth more than the default of one share. */
  public boolean setsShares() {
    return rewardShares() > TaskField.DEFAULT_SHARES;
  }

  /** The tasks that have to be submitted first. */
  public List<String> dependsOn() {
    return list(TaskField.DEPENDS_ON);
  }

  /** The full text for the worker. */
  public @Nullable String description() {
    return (String) values.get(TaskField.DESCRIPTION);
  }

  /** Words to filter by. */
  public List<String> labels() {
    return list(TaskField.LABELS);
  }

  /** A category to filter by, such as {@code bug}. */
  public @Nullable String kind() {
    return (String) values.get(TaskField.KIND);
  }

  /** Correlates tasks; no rule reads it. */
  public @Nullable String chainId() {
    return (String) values.get(TaskField.CHAIN_ID);
  }

  /** The only agent that may claim it. */
  public @Nullable String assignee() {
    return (String) values.get(TaskField.ASSIGNEE);
  }

  /** What an agent needs, all of it, to claim the task. */
  public List<String> capabilities() {
    return list(TaskField.CAPABILITIES);
  }

  /** Files, folders or globs that it touches. Tasks that may overlap are never leased at once. */
  public List<String> paths() {
    return list(TaskField.PATHS);
  }

  /** Its own length of lease, in place of the board's. */
  public @Nullable Duration lease() {
    return (Duration) values.get(TaskField.LEASE_SECONDS);
  }

  /** How many failures and expiries make it fail; null for no cap. */
  public @Nullable Integer maxAttempts() {
    return (Integer) values.get(TaskField.MAX_ATTEMPTS);
  }

  /** The pause after the first lost attempt. It doubles with each further one. */
  public @Nullable Duration retryDelay() {
    return (Duration) values.get(TaskField.RETRY_DELAY_SECONDS);
  }

  /** What an expiry does to it. Default {@code REOPEN}. */
  public OnExpiry onExpiry() {
    return (OnExpiry) values.getOrDefault(TaskField.ON_EXPIRY, OnExpiry.REOPEN);
  }

  /** What a completion has to give evidence for. */
  public List<Criterion> criteria() {
    return list(TaskField.CRITERIA);
  }

  /** Whether someone other than the submitter has to approve. */
  public boolean review() {
    return values.containsKey(TaskField.REVIEW);
  }

  /** A git work tree, checked at claim and at submission; relative to the project folder. */
  public @Nullable String repository() {
    return (String) values.get(TaskField.REPOSITORY);
  }

  /** Makes adding safe to repeat: the same key with the same content gives the first task. */
  public @Nullable String dedupeKey() {
    return (String) values.get(TaskField.DEDUPE_KEY);
  }

  /** The task that this one answers. */
  public @Nullable String replyTo() {
    return (String) values.get(TaskField.REPLY_TO);
  }

  /** The task that this one does again: see {@link Planner#redo}. */
  public @Nullable String redoes() {
    return (String) values.get(TaskField.REDOES);
  }

  /** The task whose work this one undoes: see {@link Planner#revert}. */
  public @Nullable String reverts() {
    return (String) values.get(TaskField.REVERTS);
  }

  /**
   * The task that this one is part of. It waits for this one, which waits for whatever it depends
   * on.
   */
  public @Nullable String parent() {
    return (String) values.get(TaskField.PARENT);
  }

  /** Whether it may be handed in without a commit, and then skips the gates that need one. */
  public boolean noCode() {
    return values.containsKey(TaskField.NO_CODE);
  }

  /** The issue that its landing closes: a URL, {@code OWNER/REPO#7} or {@code #7}. */
  public @Nullable String closes() {
    return (String) values.get(TaskField.CLOSES);
  }

  @SuppressWarnings("unchecked") // TaskField.read gives each field its one type.
  private <T> List<T> list(TaskField field) {
    return (List<T>) values.getOrDefault(field, List.of());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TaskSpec that && values.equals(that.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  @Override
  public String toString() {
    return toFields().toString();
  }

  /** Builds a {@link TaskSpec}. A bad value is {@code INVALID_INPUT} at once; null unsets. */
  public static final class Builder {
    private final EnumMap<TaskField, Object> values;

    private Builder(EnumMap<TaskField, Object> values) {
      this.values = values;
    }

    /**
     * Sets fields from a JSON object held as maps, lists, strings, numbers and booleans, with the
     * keys and the leniency of the tasks file. A null or an empty value leaves its field as it is.
     * An unknown key is refused.
     */
    public Builder fields(Map<String, ?> json) {
      TaskField.resolve(json).forEach(this::set);
      return this;
    }

    /** Returns the field with this JSON key to its default. */
    public Builder clear(String key) {
      return set(TaskField.named(key), null);
    }

    /** Sets {@link TaskSpec#id}. */
    public Builder id(@Nullable String id) {
      return set(TaskField.ID, id);
    }

    /** Sets {@link TaskSpec#title}. */
    public Builder title(String title) {
      return set(TaskField.TITLE, title);
    }

    /** Sets {@link TaskSpec#priority}. */
    public Builder priority(int priority) {
      return set(TaskField.PRIORITY, priority);
    }

    /** Sets {@link TaskSpec#rewardShares}. */
    public Builder rewardShares(long rewardShares) {
      return set(TaskField.REWARD_SHARES, rewardShares);
    }

    /** Sets {@link TaskSpec#dependsOn}. */
    public Builder dependsOn(List<String> dependsOn) {
      return set(TaskField.DEPENDS_ON, dependsOn);
    }

    /** Sets {@link TaskSpec#description}. */
    public Builder description(@Nullable String description) {
      return set(TaskField.DESCRIPTION, description);
    }

    /** Sets {@link TaskSpec#labels}. */
    public Builder labels(List<String> labels) {
      return set(TaskField.LABELS, labels);
    }

    /** Sets {@link TaskSpec#kind}. */
    public Builder kind(@Nullable String kind) {
      return set(TaskField.KIND, kind);
    }

    /** Sets {@link TaskSpec#chainId}. */
    public Builder chainId(@Nullable String chainId) {
      return set(TaskField.CHAIN_ID, chainId);
    }

    /** Sets {@link TaskSpec#assignee}. */
    public Builder assignee(@Nullable String assignee) {
      return set(TaskField.ASSIGNEE, assignee);
    }

    /** Sets {@link TaskSpec#capabilities}. */
    public Builder capabilities(List<String> capabilities) {
      return set(TaskField.CAPABILITIES, capabilities);
    }

    /** Sets {@link TaskSpec#paths}. */
    public Builder paths(List<String> paths) {
      return set(TaskField.PATHS, paths);
    }

    /** Sets {@link TaskSpec#lease}. */
    public Builder lease(@Nullable Duration lease) {
      return set(TaskField.LEASE_SECONDS, lease);
    }

    /** Sets {@link TaskSpec#maxAttempts}. */
    public Builder maxAttempts(@Nullable Integer maxAttempts) {
      return set(TaskField.MAX_ATTEMPTS, maxAttempts);
    }

    /** Sets {@link TaskSpec#retryDelay}. */
    public Builder retryDelay(@Nullable Duration retryDelay) {
      return set(TaskField.RETRY_DELAY_SECONDS, retryDelay);
    }

    /** Sets {@link TaskSpec#onExpiry}. */
    public Builder onExpiry(OnExpiry onExpiry) {
      return set(TaskField.ON_EXPIRY, onExpiry);
    }

    /** Sets {@link TaskSpec#criteria}. */
    public Builder criteria(List<Criterion> criteria) {
      return set(TaskField.CRITERIA, criteria);
    }

    /** Sets {@link TaskSpec#review}. */
    public Builder review(boolean review) {
      return set(TaskField.REVIEW, review);
    }

    /** Sets {@link TaskSpec#repository}. */
    public Builder repository(@Nullable String repository) {
      return set(TaskField.REPOSITORY, repository);
    }

    /** Sets {@link TaskSpec#dedupeKey}. */
    public Builder dedupeKey(@Nullable String dedupeKey) {
      return set(TaskField.DEDUPE_KEY, dedupeKey);
    }

    /** Sets {@link TaskSpec#replyTo}. */
    public Builder replyTo(@Nullable String replyTo) {
      return set(TaskField.REPLY_TO, replyTo);
    }

    /** Sets {@link TaskSpec#redoes}. */
    public Builder redoes(@Nullable String taskId) {
      return set(TaskField.REDOES, taskId);
    }

    /** Sets {@link TaskSpec#reverts}. */
    public Builder reverts(@Nullable String taskId) {
      return set(TaskField.REVERTS, taskId);
    }

    /** Sets {@link TaskSpec#parent}. */
    public Builder parent(@Nullable String parent) {
      return set(TaskField.PARENT, parent);
    }

    /** Sets {@link TaskSpec#closes}. */
    public Builder closes(@Nullable String issue) {
      return set(TaskField.CLOSES, issue);
    }

    /** Sets {@link TaskSpec#noCode}. */
    public Builder noCode(boolean noCode) {
      return set(TaskField.NO_CODE, noCode);
    }

    /** Makes {@link TaskSpec#rewardShares} 0, which no JSON object may ask for. */
    public Builder withoutShares() {
      values.put(TaskField.REWARD_SHARES, 0L);
      return this;
    }

    /** The definition. */
    public TaskSpec build() {
      if (!values.containsKey(TaskField.TITLE)) {
        throw Checks.invalid("title", " is missing or empty; give the task one.");
      }
      return new TaskSpec(values.clone());
    }

    private Builder set(TaskField field, @Nullable Object value) {
      Object read = value == null ? null : field.read(value);
      if (read == null) {
        values.remove(field);
      } else {
        values.put(field, read);
      }
      return this;
    }
  }
}
