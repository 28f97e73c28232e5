package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.http.internal.OpenResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The open streams and waiting sends, by task. None of them holds a thread. */
final class Subscribers implements TaskMonitor.Watchlist, AutoCloseable {
  private final Board board;
  private final TaskMonitor monitor;
  private final Map<String, Set<Subscriber>> byTask = new ConcurrentHashMap<>();

  private static final class Subscriber {
    final Consumer<TaskChanges> onNews;
    final Consumer<A2aException> onLoss;
    TaskChanges last;

    Subscriber(TaskChanges first, Consumer<TaskChanges> onNews, Consumer<A2aException> onLoss) {
      this.last = first;
      this.onNews = onNews;
      this.onLoss = onLoss;
    }
  }

  Subscribers(Board board, Consumer<String> warnings) {
    this.board = board;
    this.monitor =
        new TaskMonitor("taskboard-a2a", board.queries(), this, Duration.ofSeconds(5), warnings);
  }

  /** The point to follow a task from. */
  TaskChanges changesOf(Task task) {
    monitor.start();
    return TaskChanges.after(board, task, board.queries().lastSequence())
        .orElseThrow(() -> A2aTasks.notFound(task.id()));
  }

  /** Tells of later changes, or that the task has left the board, until the response closes. */
  void add(
      TaskChanges first,
      OpenResponse response,
      Consumer<TaskChanges> onNews,
      Consumer<A2aException> onLoss) {
    String taskId = first.task().id();
    Subscriber subscriber = new Subscriber(first, onNews, onLoss);
    byTask.compute(
        taskId,
        (id, present) -> {
          Set<Subscriber> all = present == null ? ConcurrentHashMap.newKeySet() : present;
          all.add(subscriber);
          return all;
        });
    response.onClose(
        () ->
            byTask.computeIfPresent(
                taskId, (id, all) -> all.remove(subscriber) && all.isEmpty() ? null : all));
    monitor.lookSoon(taskId);
  }

  @Override
  public Collection<String> taskIds() {
    return byTask.keySet();
  }

  @Override
  public Optional<Instant> look(String taskId) {
    Lease lease = null;
    for (Subscriber subscriber : byTask.getOrDefault(taskId, Set.of())) {
      Optional<TaskChanges> next =
          TaskChanges.after(board, subscriber.last.task(), subscriber.last.sequence());
      if (next.isEmpty()) {
        subscriber.onLoss.accept(A2aTasks.notFound(taskId));
      } else {
        subscriber.last = next.get();
        subscriber.onNews.accept(next.get());
        lease = next.get().task().lease();
      }
    }
    // A lease runs out with no event.
    return Optional.ofNullable(lease).map(Lease::expiresAt);
  }

  @Override
  public void close() {
    monitor.close();
  }
}
