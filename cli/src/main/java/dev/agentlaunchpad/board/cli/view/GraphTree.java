package dev.agentlaunchpad.board.cli.view;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The graph as a tree: each task once, under one of its dependencies or else its parent, naming the
 * rest.
 */
public final class GraphTree {
  /** A deeper branch starts again at the margin, so a long chain takes room in step with it. */
  private static final int DEEPEST = 12;

  private final Graph graph;
  private final Output out;
  private final Map<String, List<Task>> children = new HashMap<>();
  private final Set<String> drawn = new HashSet<>();
  private final Deque<Task> roots = new ArrayDeque<>();

  private GraphTree(Graph graph, Output out) {
    this.graph = graph;
    this.out = out;
  }

  public static void print(Graph graph, Output out) {
    new GraphTree(graph, out).drawAll();
    graph.foldNote().ifPresent(note -> out.line(Text.of(Style.DIM, note)));
    List<String> path = graph.criticalPath();
    if (!path.isEmpty()) {
      out.blankLine();
      out.line(
          Text.of(Style.YELLOW, "*")
              .add(" Critical path, " + Words.count(path.size(), "task") + ": ")
              .add(String.join(" → ", path)));
    }
  }

  private void drawAll() {
    for (Task task : graph.tasks()) {
      String parent = parent(task);
      if (parent == null) {
        roots.add(task);
      } else {
        children.computeIfAbsent(parent, unused -> new ArrayList<>()).add(task);
      }
    }
    // No root leads to the tasks of a cycle, so every task gets its turn as one.
    roots.addAll(graph.tasks());
    while (!roots.isEmpty()) {
      Task root = roots.remove();
      if (drawn.add(root.id())) {
        out.line(label(root, null));
        drawChildren(root, "", 1);
      }
    }
  }

  private void drawChildren(Task parent, String margin, int depth) {
    List<Task> below = new ArrayList<>(children.getOrDefault(parent.id(), List.of()));
    below.removeIf(task -> drawn.contains(task.id()));
    // A task's subtasks come before the tasks that depend on it.
    below.sort(Comparator.comparing(task -> !parent.id().equals(task.spec().parent())));
    if (depth > DEEPEST && !below.isEmpty()) {
      out.line(Text.of(Style.DIM, margin + "└─ continued below"));
      for (int i = below.size() - 1; i >= 0; i--) {
        roots.addFirst(below.get(i));
      }
      return;
    }
    for (int i = 0; i < below.size(); i++) {
      Task task = below.get(i);
      boolean last = i == below.size() - 1;
      drawn.add(task.id());
      out.line(Text.of(Style.DIM, margin + (last ? "└─ " : "├─ ")).add(label(task, parent.id())));
      drawChildren(task, margin + (last ? "   " : "│  "), depth + 1);
    }
  }

  private @Nullable String parent(Task task) {
    String parent = null;
    for (String dependency : graph.dependencies(task)) {
      if (graph.has(dependency) && (parent == null || graph.isCritical(dependency, task.id()))) {
        parent = dependency;
      }
    }
    return parent == null ? graph.whole(task) : parent;
  }

  private Text label(Task task, @Nullable String parent) {
    String remark = graph.remark(task);
    String whole = task.spec().parent();
    Text label =
        TaskText.id(task.id())
            .add(Style.YELLOW, graph.isCritical(task.id()) ? " *" : "")
            .add("  " + task.title() + "  [")
            .add(TaskText.status(task.status()))
            .add(remark.isEmpty() ? "]" : ", " + remark + "]")
            .add(Style.DIM, whole == null ? "" : "  part of " + whole);
    List<String> others =
        graph.dependencies(task).stream()
            .filter(id -> !id.equals(parent))
            .map(id -> graph.has(id) ? id : id + " (missing)")
            .toList();
    String lead = parent == null || parent.equals(whole) ? "  after " : "  also after ";
    return others.isEmpty() ? label : label.add(Style.DIM, lead + String.join(", ", others));
  }
}
