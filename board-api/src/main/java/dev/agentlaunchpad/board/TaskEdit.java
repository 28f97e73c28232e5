package dev.agentlaunchpad.board;

import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.TaskField;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A change to definitions, as a form or a tool gives it: checked when it is built, and fit for any
 * number of tasks.
 */
public final class TaskEdit {
  private final Map<String, ?> fields;
  private final List<String> cleared;
  private final List<String> addedDependencies;
  private final List<String> removedDependencies;
  private final boolean clearsGates;

  private TaskEdit(Builder builder) {
    fields = builder.fields;
    cleared = builder.cleared;
    clearsGates = builder.clearsGates;
    addedDependencies = builder.addedDependencies;
    removedDependencies = builder.removedDependencies;
  }

  /** Starts an edit that changes nothing. */
  public static Builder builder() {
    return new Builder();
  }

  /** Whether it takes away the gates and the target that workers have added. */
  public boolean clearsGates() {
    return clearsGates;
  }

  /** The definition with this edit made. */
  public TaskSpec applyTo(TaskSpec spec) {
    TaskSpec.Builder builder = spec.toBuilder().fields(fields);
    cleared.forEach(builder::clear);
    Set<String> dependencies = new LinkedHashSet<>(builder.build().dependsOn());
    dependencies.addAll(addedDependencies);
    removedDependencies.forEach(dependencies::remove);
    return builder.dependsOn(List.copyOf(dependencies)).build();
  }

  @Override
  public String toString() {
    return Wire.describe(
        "TaskEdit",
        "fields",
        fields,
        "cleared",
        cleared,
        "clearsGates",
        clearsGates,
        "addedDependencies",
        addedDependencies,
        "removedDependencies",
        removedDependencies);
  }

  /** Builds a {@link TaskEdit}. */
  public static final class Builder {
    private Map<String, ?> fields = Map.of();
    private List<String> cleared = List.of();
    private boolean clearsGates;
    private List<String> addedDependencies = List.of();
    private List<String> removedDependencies = List.of();

    private Builder() {}

    /** The fields to set, as {@link TaskSpec.Builder#fields} reads them. */
    public Builder set(Map<String, ?> fields) {
      this.fields = new LinkedHashMap<>(fields);
      return this;
    }

    /**
     * The JSON keys of the fields to return to their defaults, and {@code gates} for those that
     * workers have added.
     */
    public Builder clear(Collection<String> keys) {
      this.cleared = keys.stream().filter(key -> !key.equals("gates")).toList();
      this.clearsGates = keys.contains("gates");
      return this;
    }

    /** Dependencies to add to those that each task has. */
    public Builder addDependsOn(Collection<String> taskIds) {
      this.addedDependencies = Checks.ids("add_depends_on", taskIds);
      return this;
    }

    /** Dependencies to take from each task that has them. */
    public Builder removeDependsOn(Collection<String> taskIds) {
      this.removedDependencies = Checks.ids("remove_depends_on", taskIds);
      return this;
    }

    /** The edit, or {@code INVALID_INPUT} if it is empty, has a bad value or contradicts itself. */
    public TaskEdit build() {
      Map<TaskField, Object> given = TaskField.resolve(fields);
      if (given.isEmpty()
          && cleared.isEmpty()
          && !clearsGates
          && addedDependencies.isEmpty()
          && removedDependencies.isEmpty()) {
        throw Checks.invalid("Nothing to change; give a field a value, or name it in clear.");
      }
      given.forEach((field, value) -> field.checkEditable().read(value));
      for (String key : cleared) {
        if (given.containsKey(Checks.at("clear", () -> TaskField.named(key)))) {
          throw Checks.invalid(key + " has a value and is also in clear; keep one of the two.");
        }
      }
      for (String id : addedDependencies) {
        if (removedDependencies.contains(id)) {
          throw Checks.invalid(
              "\""
                  + id
                  + "\" is in both add_depends_on and remove_depends_on; keep one of the two.");
        }
      }
      return new TaskEdit(this);
    }
  }
}
