package dev.agentlaunchpad.board.runner.internal.order;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.CheckResult;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Page;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import javax.inject.Inject;
import javax.inject.Singleton;

/**
 * Orders work by priority, where a task is as urgent as any that waits for it, and then by the
 * longest chain behind it. Thread-safe.
 *
 * <p>It keeps a graph of the unfinished tasks. It reads again only the tasks that the event log
 * names, and the whole plan only when that has changed.
 */
@Singleton
public final class WorkOrder {
  private static final Set<EventType> PLAN_CHANGES =
      EnumSet.of(EventType.UPDATED, EventType.DELETED, EventType.TASKS_FILE_READ, EventType.RESET);
  private static final Set<EventType> REMARKS =
      EnumSet.of(EventType.RAN, EventType.COMMENTED, EventType.RENEWED);

  private final Board board;
  private final LongSummaryStatistics attemptMillis = new LongSummaryStatistics();
  private final LongSummaryStatistics checkMillis = new LongSummaryStatistics();

  /** When each hand-in was first seen with only the check and the landing ahead of it. */
  private final Map<String, Instant> queuedAt = new HashMap<>();

  /** The agents that each task does not fit, until it changes. */
  private final Map<String, Set<String>> misfits = new HashMap<>();

  private volatile TaskGraph graph = new TaskGraph(List.of());

  private Map<String, Task> plan = Map.of();

  /** The last event that the graph reflects; negative before it is built. */
  private long sequence = -1;

  /** The board's time at the last {@link #catchUp}. */
  private Instant now = Instant.MIN;

  @Inject
  public WorkOrder(Board board) {
    this.board = board;
  }

  /**
   * The order as of the last {@link #catchUp}, best first. This is cheap, and never reads the
   * board.
   */
  public Comparator<Task> comparator() {
    return graph.order(task -> 0);
  }

  /** Reads what has happened since the last call, and gives the number of the last event. */
  public synchronized long catchUp() {
    long last = board.queries().lastSequence();
    if (sequence < 0 || last < sequence || !follow(last)) {
      List<Task> tasks = board.queries().outlines(TaskFilter.builder().unfinished(true).build());
      graph = new TaskGraph(tasks);
      plan = tasks.stream().collect(Collectors.toMap(Task::id, task -> task));
      misfits.clear();
      sequence = last;
    }
    now = board.queries().now();
    Set<String> queued = new HashSet<>();
    for (Task task : List.copyOf(graph.underWay())) {
      // A lease runs out without an event.
      if (task.lease() != null && !task.lease().expiresAt().isAfter(now)) {
        reread(task.id());
      } else if (isQueued(task)) {
        queued.add(task.id());
        queuedAt.putIfAbsent(task.id(), now);
      }
    }
    queuedAt.keySet().retainAll(queued);
    return sequence;
  }

  /** The tasks that were unfinished when the plan last changed, by id. */
  synchronized Map<String, Task> plan() {
    catchUp();
    return plan;
  }

  /** The best few tasks that this agent can probably claim, as of the last {@link #catchUp}. */
  public synchronized List<Task> best(
      int limit, String agentId, Predicate<Task> wanted, ToIntFunction<Task> troubles) {
    return graph
        .ready()
        .filter(task -> task.retryAt() == null || !task.retryAt().isAfter(now))
        .filter(task -> !misfits.getOrDefault(task.id(), Set.of()).contains(agentId))
        .filter(wanted)
        .limit(limit)
        .sorted(graph.order(troubles))
        .toList();
  }

  /** The open tasks in the order in which one job would take them, if all went well. */
  public synchronized List<Task> forecast() {
    catchUp();
    return graph.forecast();
  }

  /** Leaves a task out of this agent's advice until the task changes. */
  public synchronized void noteMisfit(String taskId, String agentId) {
    misfits.computeIfAbsent(taskId, id -> new HashSet<>()).add(agentId);
  }

  /** Whether the board may have something for this agent that it has for no other. */
  public synchronized boolean hasOwnWork(String agentId) {
    return graph.isAssignee(agentId) || holders().contains(agentId);
  }

  /**
   * Whether every idle job is better kept for a critical task that is about to become ready than
   * given this one. That holds only for a bounded time, and only while someone has a lease, so it
   * can neither stall a run nor let it seem over.
   *
   * @param ourAgents the agents of this run's jobs, or at least of those that are at work
   */
  public synchronized boolean shouldWaitRatherThan(
      Task other, int jobs, Set<String> ourAgents, Predicate<Task> wanted) {
    List<String> holders = holders();
    if (attemptMillis.getCount() == 0 || holders.isEmpty()) {
      return false;
    }
    double attempt = attemptMillis.getAverage() / 1000;
    // The first link of a chain is handed in before any check has been timed.
    double check = checkMillis.getCount() == 0 ? attempt / 2 : checkMillis.getAverage() / 1000;
    Pace pace = new Pace(attempt, check, jobs);
    Rank rival = graph.rank(other);
    Predicate<Task> isCritical =
        task ->
            graph.rank(task).compareTo(rival) < 0
                && pace.isCritical(graph.rank(task).chain(), graph.notBegun());
    List<String> landing =
        graph.underWay().stream()
            .filter(isCritical)
            .map(Task::id)
            .filter(
                id ->
                    queuedAt.containsKey(id)
                        && pace.landsSoon(Duration.between(queuedAt.get(id), now).toMillis() / 1e3))
            .toList();
    long coming =
        graph
            .freedBy(landing)
            // The board submits most parents itself.
            .filter(task -> task.children().total() == 0)
            .filter(isCritical.and(wanted))
            .count();
    long idle = jobs - holders.stream().filter(ourAgents::contains).count();
    return coming >= Math.max(1, idle);
  }

  private static boolean isQueued(Task task) {
    boolean isObstructed = task.reason() != null;
    return !isObstructed
        && (task.gate() == Gate.LAND
            || (task.gate() == Gate.CHECK && !task.gates().contains(Gate.REVIEW)));
  }

  private List<String> holders() {
    return graph.underWay().stream()
        .map(Task::lease)
        .filter(Objects::nonNull)
        .map(Lease::agentId)
        .toList();
  }

  /** Applies the events up to this one, or tells that the graph has to be built again. */
  private boolean follow(long last) {
    if (last == sequence) {
      return true;
    }
    Page<Event> page =
        board
            .queries()
            .events(
                EventFilter.builder().build(),
                PageRequest.first(PageRequest.MAX_LIMIT).at(Long.toString(sequence)));
    List<Event> events = page.items().stream().filter(event -> event.sequence() <= last).toList();
    events.forEach(this::noteTime);
    if (page.nextCursor() != null || events.stream().anyMatch(this::changesPlan)) {
      return false;
    }
    boolean isFollowed =
        events.stream()
            .filter(event -> !REMARKS.contains(event.type()))
            .map(Event::taskId)
            .filter(Objects::nonNull)
            .distinct()
            .allMatch(this::reread);
    if (isFollowed) {
      sequence = last;
    }
    return isFollowed;
  }

  private boolean changesPlan(Event event) {
    String id = event.taskId();
    boolean isNew =
        id != null && !graph.has(id) && event.status() != null && !event.status().isFinal();
    return isNew || PLAN_CHANGES.contains(event.type());
  }

  /** False if what has become of the task changes the links or the ranks of others. */
  private boolean reread(String id) {
    Task task = board.queries().find(id).orElse(null);
    if (task == null) {
      return false;
    }
    // A parent that is blocked or unblocked holds up or frees all that is beneath it.
    Task.Children children = task.children();
    if (task.status() == Status.CANCELLED
        || children.total() > children.submitted() + children.cancelled()) {
      return false;
    }
    misfits.remove(id);
    graph.update(task);
    return true;
  }

  private void noteTime(Event event) {
    Duration time = event.duration();
    // An attempt that a kill cut short is recorded with no time.
    if (time == null || time.isZero() || event.checkResult() == CheckResult.CANCELLED) {
      return;
    }
    if (event.gate() != Gate.REVIEW) {
      (event.gate() == null ? attemptMillis : checkMillis).accept(time.toMillis());
    }
  }
}
