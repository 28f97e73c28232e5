package dev.agentlaunchpad.board.impl.internal.model;

import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.TaskField;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The table of the fields that name other tasks. Batches resolve and check them, and digests and
 * diffs follow them, by this table alone.
 */
public enum TaskLink {
  DEPENDS_ON(TaskField.DEPENDS_ON, 'd'),
  REPLY_TO(TaskField.REPLY_TO, 'r'),
  PARENT(TaskField.PARENT, 'p'),
  REDOES(TaskField.REDOES, 'a'),
  REVERTS(TaskField.REVERTS, 'u');

  private final TaskField field;
  private final char mark;

  TaskLink(TaskField field, char mark) {
    this.field = field;
    this.mark = mark;
  }

  /** The JSON key. */
  public String key() {
    return field.key();
  }

  /** What stands for this link in a digest. */
  public char mark() {
    return mark;
  }

  /** The ids that this field of a definition names. */
  public List<String> targets(TaskSpec spec) {
    return switch (this) {
      case DEPENDS_ON -> spec.dependsOn();
      case REPLY_TO -> listOf(spec.replyTo());
      case PARENT -> listOf(spec.parent());
      case REDOES -> listOf(spec.redoes());
      case REVERTS -> listOf(spec.reverts());
    };
  }

  /** The definition with every id in these fields replaced. */
  public static TaskSpec.Builder renamed(TaskSpec spec, UnaryOperator<String> names) {
    TaskSpec.Builder builder = spec.toBuilder();
    for (TaskLink link : values()) {
      List<String> targets = link.targets(spec).stream().map(names).toList();
      if (!targets.isEmpty()) {
        builder.fields(Map.of(link.key(), link == DEPENDS_ON ? targets : targets.get(0)));
      }
    }
    return builder;
  }

  /**
   * The definition with a dependency such as {@code "a, b"} read as two, if that is no task's id
   * and a part of it is.
   */
  public static TaskSpec withListsSplit(TaskSpec spec, Predicate<String> isTask) {
    List<String> ids = new ArrayList<>();
    for (String id : spec.dependsOn()) {
      List<String> parts = Loose.names(DEPENDS_ON.key(), id);
      boolean isList = id.contains(",") && !isTask.test(id) && parts.stream().anyMatch(isTask);
      ids.addAll(isList ? parts : List.of(id));
    }
    return ids.equals(spec.dependsOn()) ? spec : spec.toBuilder().dependsOn(ids).build();
  }

  /** The definition without these ids in this field. */
  public TaskSpec without(TaskSpec spec, Predicate<String> isDropped) {
    List<String> kept = targets(spec).stream().filter(isDropped.negate()).toList();
    if (kept.size() == targets(spec).size()) {
      return spec;
    }
    return (this == DEPENDS_ON ? spec.toBuilder().dependsOn(kept) : spec.toBuilder().clear(key()))
        .build();
  }

  private static List<String> listOf(@Nullable String id) {
    return id == null ? List.of() : List.of(id);
  }
}
