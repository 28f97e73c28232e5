package dev.agentlaunchpad.board.runner.internal.order;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.runner.RunOption;
import dev.agentlaunchpad.board.runner.internal.Options;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.inject.Inject;
import javax.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** The tasks that a run is for: those that its operator chose, and all that they wait for. */
@Singleton
public final class Scope {
  private final WorkOrder order;
  private final RunSettings settings;
  private final Board board;
  private final Set<String> tasks;
  private final Set<String> parents;
  private final Set<String> labels;
  private @Nullable Map<String, Task> plan;
  private volatile Set<String> ids = Set.of();

  @Inject
  public Scope(Board board, WorkOrder order, RunSettings settings) {
    this.board = board;
    this.order = order;
    this.settings = settings;
    this.tasks = Set.copyOf(settings.options().list(RunOption.TASK));
    this.parents = Set.copyOf(settings.options().list(RunOption.PARENT));
    this.labels = Set.copyOf(settings.options().list(RunOption.LABEL));
  }

  /** Refuses a choice that names nothing, which is most likely mistyped. */
  public void check() {
    tasks.forEach(board::status);
    parents.forEach(board::status);
    for (String label : settings.stays() ? Set.<String>of() : labels) {
      TaskFilter filter = TaskFilter.builder().label(label).build();
      if (board.queries().search(filter, PageRequest.first(1)).items().isEmpty()) {
        throw Options.refusal(Options.named("label"), ": no task has the label " + label + ".");
      }
    }
    catchUp();
  }

  /** As of the last {@link #catchUp}. This never reads the board. */
  public boolean has(Task task) {
    return isWhole() || ids.contains(task.id());
  }

  /** The unfinished tasks that are in it. */
  public List<Task> unfinished(Summary summary) {
    catchUp();
    return summary.unfinished().stream().filter(this::has).toList();
  }

  @SuppressWarnings("ReferenceEquality") // The order reads a new plan only when it has changed.
  public synchronized void catchUp() {
    if (isWhole()) {
      return;
    }
    Map<String, Task> latest = order.plan();
    if (latest != plan) {
      plan = latest;
      ids = reach(latest);
    }
  }

  private boolean isWhole() {
    return tasks.isEmpty() && parents.isEmpty() && labels.isEmpty();
  }

  private Set<String> reach(Map<String, Task> unfinished) {
    Map<String, List<String>> children = new HashMap<>();
    Deque<String> pending = new ArrayDeque<>(tasks);
    pending.addAll(parents);
    for (Task task : unfinished.values()) {
      String parent = task.spec().parent();
      if (parent != null) {
        children.computeIfAbsent(parent, unused -> new ArrayList<>()).add(task.id());
      }
      if (!Collections.disjoint(labels, task.spec().labels())) {
        pending.add(task.id());
      }
    }
    Set<String> reached = new HashSet<>();
    while (!pending.isEmpty()) {
      Task task = unfinished.get(pending.pop());
      if (task != null && reached.add(task.id())) {
        pending.addAll(task.blockedBy());
        pending.addAll(children.getOrDefault(task.id(), List.of()));
        // An ancestor that is blocked holds it up too, but its other children are not needed.
        task.inheritedBlockers().stream()
            .filter(id -> !task.ancestors().contains(id))
            .forEach(pending::add);
      }
    }
    return reached;
  }
}
