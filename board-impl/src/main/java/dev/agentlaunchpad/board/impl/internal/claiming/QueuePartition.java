package dev.agentlaunchpad.board.impl.internal.claiming;

import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.ledger.Scan;
import dev.agentlaunchpad.board.impl.internal.model.Index;
import dev.agentlaunchpad.board.impl.internal.model.Keys;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.rules.Readiness;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The open tasks with one assignee and one set of capabilities, best first. It reads only as far as
 * a search needs, and remembers what it found for the next search of the same transaction.
 */
final class QueuePartition {
  private final TaskRecord head;
  private final Scan<TaskRecord> all;
  private final List<TaskRecord> free = new ArrayList<>();
  private boolean headSeen;
  private @Nullable Iterator<TaskRecord> rest;
  private @Nullable Instant firstRetry;

  private QueuePartition(TaskRecord head, Scan<TaskRecord> all) {
    this.head = head;
    this.all = all;
  }

  /** The partitions in one part of a queue, at the cost of a look at the head of each. */
  static List<QueuePartition> in(Ledger ledger, Index queue, String part) {
    List<QueuePartition> partitions = new ArrayList<>();
    Scan<TaskRecord> scan = ledger.storedTasks(part);
    for (TaskRecord head = scan.first(); head != null; ) {
      String partition = queue.partition(head);
      partitions.add(new QueuePartition(head, ledger.storedTasks(partition)));
      head = scan.from(Keys.end(partition)).first();
    }
    return partitions;
  }

  /** Whoever fits this task fits them all. */
  TaskRecord head() {
    return head;
  }

  /** When the first retry delay ends, among the tasks that were looked at. */
  @Nullable Instant firstRetry() {
    return firstRetry;
  }

  /** The best task that is free and wanted. What is free has to be the same at each call. */
  @Nullable TaskRecord best(
      Predicate<TaskRecord> isFree, Predicate<TaskRecord> wanted, Instant now) {
    for (TaskRecord task : free) {
      if (wanted.test(task)) {
        return task;
      }
    }
    for (TaskRecord task; (task = next()) != null; ) {
      firstRetry = Readiness.earlier(firstRetry, Readiness.retryAt(task, now));
      if (isFree.test(task)) {
        free.add(task);
        if (wanted.test(task)) {
          return task;
        }
      }
    }
    return null;
  }

  private @Nullable TaskRecord next() {
    if (!headSeen) {
      headSeen = true;
      return head;
    }
    if (rest == null) {
      rest = all.iterator();
      rest.next();
    }
    return rest.hasNext() ? rest.next() : null;
  }
}
