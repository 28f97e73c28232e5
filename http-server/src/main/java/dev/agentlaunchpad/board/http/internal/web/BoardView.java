package dev.agentlaunchpad.board.http.internal.web;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Summary.Stranded;
import dev.agentlaunchpad.board.Task;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The whole board as one request saw it. A change may fall between the tasks and the summary; the
 * page is told of that change, and reads again.
 */
final class BoardView {
  private final List<Task> tasks;
  private final Summary summary;
  private final Map<String, Task> byId = new HashMap<>();
  private final Map<String, Stranded> stranded = new HashMap<>();
  private final Map<String, List<String>> strandedBehind;
  private final Set<String> needsAttention = new HashSet<>();

  BoardView(Queries queries) {
    tasks = queries.tasks();
    summary = queries.summary();
    tasks.forEach(task -> byId.put(task.id(), task));
    summary.stranded().forEach(entry -> stranded.put(entry.taskId(), entry));
    summary.needsAttention().forEach(task -> needsAttention.add(task.id()));
    strandedBehind =
        summary.stranded().stream()
            .collect(groupingBy(Stranded::behind, mapping(Stranded::taskId, toList())));
  }

  /** Every task, by id. */
  List<Task> tasks() {
    return tasks;
  }

  Summary summary() {
    return summary;
  }

  @Nullable Task find(String taskId) {
    return byId.get(taskId);
  }

  DisplayStatus standing(Task task) {
    return DisplayStatus.of(task, stranded.containsKey(task.id()));
  }

  @Nullable Stranded stranding(Task task) {
    return stranded.get(task.id());
  }

  List<String> strandedBehind(Task task) {
    return strandedBehind.getOrDefault(task.id(), List.of());
  }

  /** One failure may strand thousands. Those are named in its entry and get none of their own. */
  boolean needsPerson(Task task) {
    Stranded entry = stranding(task);
    return entry == null
        ? needsAttention.contains(task.id())
        : !needsAttention.contains(entry.behind());
  }
}
