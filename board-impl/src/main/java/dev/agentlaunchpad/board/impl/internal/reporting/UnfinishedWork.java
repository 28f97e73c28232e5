package dev.agentlaunchpad.board.impl.internal.reporting;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.Index;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.rules.Plan;
import dev.agentlaunchpad.board.impl.internal.rules.WaitGraph;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The tasks that are still to be done and what each waits for, read without the finished ones. */
public final class UnfinishedWork {
  private final Map<String, TaskRecord> tasks = new LinkedHashMap<>();
  private final Map<String, Task> views = new HashMap<>();
  private final Map<String, List<String>> children;
  private final Plan plan = new Plan();

  public UnfinishedWork(Ledger ledger) {
    for (TaskRecord stored : ledger.storedTasks(Index.UNFINISHED.prefix())) {
      TaskRecord task = ledger.current(stored);
      tasks.put(task.id(), task.status() == Status.OPEN ? task.outline() : task);
    }
    children = WaitGraph.childrenByParent(tasks.values().stream().map(TaskRecord::spec).toList());
    for (TaskRecord task : tasks.values()) {
      Task view = ledger.view(task, tasks::containsKey);
      views.put(task.id(), view);
      List<String> blockers = blockers(view);
      plan.add(task, blockers);
      for (String blocker : blockers) {
        TaskRecord cancelled = tasks.containsKey(blocker) ? null : ledger.find(blocker);
        if (cancelled != null) {
          plan.add(cancelled.outline(), List.of());
        }
      }
    }
  }

  /** The tasks in order of id. The open ones, which may be very many, are outlines. */
  Collection<TaskRecord> tasks() {
    return tasks.values();
  }

  Task view(TaskRecord task) {
    return requireNonNull(views.get(task.id()));
  }

  public Plan plan() {
    return plan;
  }

  /** Halted tasks count too, since they would be stranded once they are open again. */
  public List<String> strandedByCancel(String taskId) {
    return Plan.behind(
        taskId,
        tasks.keySet(),
        id -> {
          Task task = requireNonNull(views.get(id));
          List<String> blockers = blockers(task);
          // An ancestor holds a task only while it is blocked, and no parent waits for a cancelled
          // child.
          blockers.removeAll(task.ancestors());
          if (children.getOrDefault(id, List.of()).contains(taskId)) {
            blockers.remove(taskId);
          }
          return blockers;
        });
  }

  private List<String> blockers(Task task) {
    List<String> blockers = new ArrayList<>(task.blockedBy());
    blockers.addAll(task.inheritedBlockers());
    blockers.addAll(children.getOrDefault(task.id(), List.of()));
    return blockers;
  }
}
