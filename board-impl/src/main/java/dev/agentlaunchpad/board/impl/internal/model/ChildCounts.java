package dev.agentlaunchpad.board.impl.internal.model;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.Fields;
import java.util.Map;
import java.util.TreeMap;

/** How many visible children a task has, or a change of that. It is derived from their records. */
public record ChildCounts(@Override int total, @Override int submitted, @Override int cancelled)
    implements Task.Children {
  public static final ChildCounts NONE = new ChildCounts(0, 0, 0);

  /** What this child adds to its parent, or with a sign of -1 takes away. */
  public static ChildCounts of(TaskRecord child, int sign) {
    return new ChildCounts(
        sign,
        child.status() == Status.SUBMITTED ? sign : 0,
        child.status() == Status.CANCELLED ? sign : 0);
  }

  public int unfinished() {
    return total - submitted - cancelled;
  }

  public boolean isZero() {
    return total == 0 && submitted == 0 && cancelled == 0;
  }

  public ChildCounts plus(ChildCounts more) {
    return new ChildCounts(
        total + more.total, submitted + more.submitted, cancelled + more.cancelled);
  }

  static ChildCounts fromFields(Map<String, ?> json) {
    Fields fields = Fields.of(json).only("total", "submitted", "cancelled");
    return new ChildCounts(
        count(fields, "total"), count(fields, "submitted"), count(fields, "cancelled"));
  }

  Map<String, Integer> toFields() {
    return new TreeMap<>(Map.of("total", total, "submitted", submitted, "cancelled", cancelled));
  }

  private static int count(Fields fields, String key) {
    return (int) fields.integer(key, 0, Integer.MAX_VALUE);
  }
}
