package dev.agentlaunchpad.board.operations;

import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.TaskSpec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Masks the texts among a call's arguments, before the board sees them. */
public record Masking(UnaryOperator<String> text) {
  public static final Masking NONE = new Masking(UnaryOperator.identity());

  /** A weak password may be part of a name or a path, which would then lead nowhere. */
  private static final String NAMES =
      "(.*_)?(ids?|depends_on|commit|hash)|parent|reply_to|wait_for|redoes|reverts|criterion|assignee|capabilities|labels?|paths|artifacts|worktree|repository|cursor";

  public Map<String, ?> apply(Map<?, ?> arguments) {
    Map<String, @Nullable Object> masked = new LinkedHashMap<>();
    arguments.forEach(
        (key, value) ->
            masked.put(key + "", isNone() || (key + "").matches(NAMES) ? value : mask(value)));
    return masked;
  }

  public TaskSpec apply(TaskSpec task) {
    return isNone() ? task : TaskSpec.fromFields(apply(task.toFields()));
  }

  public @Nullable Object mask(@Nullable Object value) {
    if (isNone()) {
      return value;
    } else if (value instanceof Map<?, ?> fields) {
      return apply(fields);
    } else if (value instanceof List<?> list) {
      return list.stream().map(this::mask).toList();
    } else if (value instanceof TaskSpec task) {
      return apply(task);
    } else if (value instanceof Evidence entry) {
      return Evidence.of(entry.type(), entry.criterion(), text.apply(entry.value()));
    }
    return value instanceof String words ? text.apply(words) : value;
  }

  /** The record's own equals is linked at its first call, which would slow every start. */
  private boolean isNone() {
    return text.equals(NONE.text);
  }
}
