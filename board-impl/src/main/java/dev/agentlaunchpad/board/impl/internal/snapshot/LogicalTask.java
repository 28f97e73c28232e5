package dev.agentlaunchpad.board.impl.internal.snapshot;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.impl.internal.model.TaskLink;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.rules.Attempts;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What counts of one task when boards are compared, apart from its id and its references. */
final class LogicalTask {
  private static final List<String> SETS =
      List.of("labels", "capabilities", "paths", "criteria", "evidence", "artifacts");
  private static final List<String> NOT_STATE =
      List.of(
          "claimed_at",
          "expires_at",
          "retry_at",
          "submitted_at",
          "worktree",
          "binding",
          "recovered_by",
          "waiting_at",
          "cause",
          "receipt");

  private LogicalTask() {}

  /** The facts of a task that has had expiry applied, in one order and without defaults. */
  static SortedMap<String, Object> facts(TaskRecord task) {
    Map<String, @Nullable Object> all = new HashMap<>(task.spec().toFields());
    all.remove("id");
    for (TaskLink link : TaskLink.values()) {
      all.remove(link.key());
    }
    all.put("assignee", task.assignee());
    all.put("attempts", task.attempts() == 0 ? null : task.attempts());
    Object state = task.toFields().get("state");
    if (state != null) {
      all.putAll(Loose.object("state", state));
      NOT_STATE.forEach(all::remove);
    }
    all.put("gates", task.terms().toFields());
    // A review shows as approved_by, as it did before there were other gates.
    List<List<String>> passed =
        Stream.ofNullable(task.work())
            .flatMap(work -> work.receipt().stream())
            .filter(pass -> pass.gate() != Gate.REVIEW)
            .map(pass -> List.of(Wire.word(pass.gate()), pass.agentId()))
            .toList();
    all.put("passed", passed.isEmpty() ? null : passed);
    all.put("status", Wire.word(task.status()));
    if (task.lastHolder() != null) {
      all.put("reason", Attempts.withoutTime(requireNonNull(task.reason())));
    }
    SortedMap<String, Object> facts = new TreeMap<>();
    all.forEach(
        (key, value) -> {
          if (value != null) {
            facts.put(key, SETS.contains(key) ? sorted(Loose.list(value)) : value);
          }
        });
    return facts;
  }

  static List<?> sorted(List<?> values) {
    return values.stream().sorted(Comparator.comparing(value -> Json.compact(value))).toList();
  }
}
