package dev.agentlaunchpad.board.operations;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is in a task's way although its status does not say so, in the words of every view. */
public final class Obstacles {
  /** Knows only what a task tells of itself: its setbacks. */
  public static final Obstacles OWN = new Obstacles(List.of(), Map.of());

  private final Map<String, Summary.Stranded> stranded = new HashMap<>();
  private final Map<String, String> pathWaits;

  private Obstacles(List<Summary.Stranded> stranded, Map<String, String> pathWaits) {
    stranded.forEach(entry -> this.stranded.put(entry.taskId(), entry));
    this.pathWaits = pathWaits;
  }

  public static Obstacles of(Summary summary) {
    return new Obstacles(summary.stranded(), summary.pathWaits());
  }

  public boolean isStranded(Task task) {
    return stranded.containsKey(task.id());
  }

  /** As in "stranded behind parser (cancelled)"; null if nothing is in its way. */
  public @Nullable String describe(Task task) {
    List<String> phrases = new ArrayList<>();
    Summary.Stranded stranding = stranded.get(task.id());
    if (stranding != null) {
      phrases.add("stranded behind " + stranding.behind() + " (" + stranding.cause() + ")");
    }
    if (task.setbacks() > 0 && (task.status() == Status.OPEN || task.status() == Status.CLAIMED)) {
      phrases.add(task.setbacks() == 1 ? "1 setback" : task.setbacks() + " setbacks in a row");
    }
    if (pathWaits.containsKey(task.id())) {
      phrases.add("waits for the paths of " + pathWaits.get(task.id()));
    }
    return phrases.isEmpty() ? null : String.join(", ", phrases);
  }
}
