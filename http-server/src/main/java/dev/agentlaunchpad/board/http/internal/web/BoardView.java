package dev.agentlaunchpad.board.http.internal.web;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Summary.Stranded;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.operations.BoardReads;
import dev.agentlaunchpad.board.operations.Obstacles;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The board as one request saw it: the summary, and the latest of the finished tasks. A change may
 * fall between two reads; the page is told of that change, and reads again.
 */
final class BoardView {
  /** How many finished tasks are read, so that a read costs the same however many there are. */
  static final int RECENT = 1000;

  private static final int MOST_CHOICES = 200;

  private final Board board;
  private final Actions actions;
  private final Summary summary;
  private final boolean setsShares;
  private final Obstacles obstacles;
  private final Map<String, List<String>> strandedBehind;
  private final Map<String, TaskReference> known = new LinkedHashMap<>();
  private final Map<String, Set<String>> choices = new HashMap<>();
  private final Map<String, String> workers = new HashMap<>();
  private Instant oldestRead = Instant.EPOCH;

  BoardView(Board board, Actions actions) {
    this.board = board;
    this.actions = actions;
    summary = board.queries().summary();
    setsShares = summary.setsShares();
    obstacles = Obstacles.of(summary);
    strandedBehind =
        summary.stranded().stream()
            .collect(groupingBy(Stranded::behind, mapping(Stranded::taskId, toList())));
    summary.unfinished().forEach(this::note);
    BoardReads.finished(board.queries(), TaskFilter.builder().build())
        .limit(RECENT)
        .forEach(this::note);
  }

  Queries queries() {
    return board.queries();
  }

  boolean setsShares() {
    return setsShares;
  }

  Summary summary() {
    return summary;
  }

  /**
   * The unfinished tasks in the order of the columns, and then the recent ones, the latest first.
   */
  Collection<TaskReference> known() {
    return known.values();
  }

  /** The time before which finished tasks were left unread; null if none was. */
  @Nullable Instant readSince() {
    return BoardReads.finishedCount(summary) > RECENT ? oldestRead : null;
  }

  /** Any task, however old. */
  Optional<TaskReference> find(String taskId) {
    return Optional.ofNullable(known.get(taskId))
        .or(() -> queries().find(taskId).map(this::reference));
  }

  TaskReference reference(Task task) {
    return TaskReference.of(task, displayStatus(task));
  }

  DisplayStatus displayStatus(Task task) {
    return DisplayStatus.of(
        task, obstacles.isStranded(task), summary.pathWaits().containsKey(task.id()));
  }

  @Nullable String obstacle(Task task) {
    return obstacles.describe(task);
  }

  /** The agent whose task holds paths that this one needs. */
  @Nullable String pathHolder(Task task) {
    String rival = summary.pathWaits().get(task.id());
    return rival == null ? null : workers.get(rival);
  }

  List<String> steps(Task task) {
    return actions.stepsFor(task);
  }

  /** The tasks that depend on this one, however old, by id. */
  List<Task> dependents(String taskId) {
    return queries().outlines(TaskFilter.builder().dependsOn(taskId).build());
  }

  List<String> strandedBehind(Task task) {
    return strandedBehind.getOrDefault(task.id(), List.of());
  }

  /** The values that the known tasks have for the filter of this name. */
  List<String> choices(String filter) {
    return choices.getOrDefault(filter, Set.of()).stream().sorted().limit(MOST_CHOICES).toList();
  }

  private void note(Task task) {
    known.put(task.id(), reference(task));
    oldestRead = task.updatedAt();
    task.spec().labels().forEach(label -> offer("label", label));
    offer("kind", task.spec().kind());
    offer("agent", task.assignee());
    offer("parent", task.spec().parent());
    if (task.lease() != null) {
      offer("agent", task.lease().agentId());
      workers.put(task.id(), task.lease().agentId());
    }
    if (task.submission() != null) {
      offer("agent", task.submission().agentId());
      workers.put(task.id(), task.submission().agentId());
    }
  }

  private void offer(String filter, @Nullable String value) {
    if (value != null) {
      choices.computeIfAbsent(filter, unused -> new HashSet<>()).add(value);
    }
  }
}
