package dev.agentlaunchpad.board;

import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Wire;
import org.jspecify.annotations.Nullable;

/** Which events to read: those that meet every condition set. Null lifts a condition. */
public final class EventFilter {
  private final @Nullable String taskId;
  private final @Nullable String actor;
  private final @Nullable EventType type;

  private EventFilter(Builder builder) {
    taskId = builder.taskId;
    actor = builder.actor;
    type = builder.type;
  }

  /** Starts a filter that matches every event. */
  public static Builder builder() {
    return new Builder();
  }

  /** The one task whose events match, if there is one. */
  public @Nullable String taskId() {
    return taskId;
  }

  /** Whether this event meets every condition. */
  public boolean matches(Event event) {
    return (taskId == null || taskId.equals(event.taskId()))
        && (actor == null || actor.equals(event.actor()))
        && (type == null || type == event.type());
  }

  @Override
  public String toString() {
    return Wire.describe("EventFilter", "taskId", taskId, "actor", actor, "type", type);
  }

  /** Builds an {@link EventFilter}. */
  public static final class Builder {
    private @Nullable String taskId;
    private @Nullable String actor;
    private @Nullable EventType type;

    private Builder() {}

    /** The event is about this task. */
    public Builder taskId(@Nullable String taskId) {
      this.taskId = Checks.optionalId("task_id", taskId);
      return this;
    }

    /** The event has this actor. */
    public Builder actor(@Nullable String actor) {
      this.actor = actor;
      return this;
    }

    /** The event is of this type. */
    public Builder type(@Nullable EventType type) {
      this.type = type;
      return this;
    }

    /** The filter. */
    public EventFilter build() {
      return new EventFilter(this);
    }
  }
}
