package dev.agentlaunchpad.board.runner.internal.queue;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.SideTable;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.inject.Inject;

/**
 * The files in which a task was sent back for a conflict. From its next claim until it lands, no
 * other work on them lands, so that it is not sent back for them again. They are kept on the board,
 * where every runner sees them.
 */
public final class ConflictHolds {
  private static final int MOST_FILES = 200;
  private static final int MOST_WAITS = 500;

  private final Board board;

  /** The files of each task that is resolving its conflicts, and of each that has yet to. */
  record Held(Map<Task, Set<String>> active, Map<String, Set<String>> pending) {
    /** Whether its attempt has to wait until another has resolved one of the same files. */
    boolean keepsFromStarting(Task task) {
      Set<String> own = pending.getOrDefault(task.id(), Set.of());
      return active.values().stream().anyMatch(files -> !Collections.disjoint(files, own));
    }

    /**
     * Of two holders in the queue the one with the lower id goes first, so that none waits for
     * ever.
     */
    boolean keepsFromLanding(String taskId, Collection<String> changed) {
      boolean isHolder = active.keySet().stream().anyMatch(task -> task.id().equals(taskId));
      return active.entrySet().stream()
          .filter(
              hold ->
                  !isHolder
                      || hold.getKey().gate() == null
                      || hold.getKey().id().compareTo(taskId) < 0)
          .anyMatch(hold -> changed.stream().anyMatch(hold.getValue()::contains));
    }
  }

  @Inject
  ConflictHolds(Board board) {
    this.board = board;
  }

  void add(String taskId, Collection<String> files) {
    table()
        .update(
            taskId,
            earlier ->
                Optional.of(
                    Stream.concat(files.stream(), earlier.orElse("").lines())
                        .distinct()
                        .limit(MOST_FILES)
                        .collect(joining("\n"))));
  }

  /**
   * Which tasks a claim may take now. Work that is at a gate is left to the next claim, because a
   * conflict may send it back after the holds have been read.
   */
  public Predicate<Task> mayStart() {
    Set<String> handedIn = atGates().stream().map(Task::id).collect(toSet());
    Held held = read();
    return task -> !handedIn.contains(task.id()) && !held.keepsFromStarting(task);
  }

  /** Also forgets those of tasks that have ended. */
  Held read() {
    Held held = new Held(new IdentityHashMap<>(), new HashMap<>());
    table()
        .entries()
        .forEach(
            (id, lines) -> {
              Task task = board.queries().find(id).orElse(null);
              Set<String> files = lines.lines().collect(toSet());
              if (task == null || task.status().isFinal()) {
                table().update(id, unused -> Optional.empty());
              } else if (task.status() == Status.CLAIMED
                  || (task.gate() != null && task.gate() != Gate.REVIEW && task.reason() == null)) {
                held.active().put(task, files);
              } else {
                held.pending().put(id, files);
              }
            });
    return held;
  }

  /** A landing that began before this task's claim has not seen its hold, and has to end first. */
  public void awaitLanding(Task claimed) throws InterruptedException {
    for (int waits = 0; waits < MOST_WAITS && table().get(claimed.id()).isPresent(); waits++) {
      if (atGates().stream().noneMatch(task -> task.gate() == Gate.LAND && task.lease() != null)) {
        return;
      }
      Thread.sleep(10);
    }
  }

  private List<Task> atGates() {
    return board.queries().outlines(TaskFilter.builder().status(Status.IN_REVIEW).build());
  }

  private SideTable table() {
    return board.sideTable("conflict-holds");
  }
}
