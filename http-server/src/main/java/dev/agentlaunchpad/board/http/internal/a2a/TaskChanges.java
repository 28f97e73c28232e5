package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A task together with the events that led up to it.
 *
 * @param sequence the last event that the task shows the effect of
 */
record TaskChanges(Task task, List<Event> events, long sequence) {
  /** The task as it stands, with its events after this one. Empty if it has left the board. */
  static Optional<TaskChanges> after(Board board, Task known, long sequence) {
    EventFilter filter = EventFilter.builder().taskId(known.id()).build();
    List<Event> events = new ArrayList<>();
    long last = sequence;
    while (true) {
      // Only a task that was read between two reads of the log is known to agree with it.
      Optional<Task> task =
          board
              .queries()
              .find(known.id())
              .filter(found -> A2aTasks.identity(found).equals(A2aTasks.identity(known)));
      PageRequest next = PageRequest.first(PageRequest.MAX_LIMIT).at(Long.toString(last));
      List<Event> more = board.queries().events(filter, next).items();
      if (task.isEmpty()) {
        return Optional.empty();
      }
      if (more.isEmpty()) {
        return Optional.of(new TaskChanges(task.get(), List.copyOf(events), last));
      }
      events.addAll(more);
      last = more.get(more.size() - 1).sequence();
    }
  }
}
