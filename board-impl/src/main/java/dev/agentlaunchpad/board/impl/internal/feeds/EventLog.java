package dev.agentlaunchpad.board.impl.internal.feeds;

import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.Page;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.ledger.Pages;
import dev.agentlaunchpad.board.impl.internal.ledger.Scan;
import dev.agentlaunchpad.board.impl.internal.model.EventRecord;
import dev.agentlaunchpad.board.impl.internal.model.Index;
import dev.agentlaunchpad.board.impl.internal.model.Keys;
import java.util.Optional;

/** Pages of the event log. */
public final class EventLog {
  private EventLog() {}

  public static Page<Event> page(Ledger ledger, EventFilter filter, long after, PageRequest page) {
    String taskId = filter.taskId();
    Scan<EventRecord> scan =
        taskId == null
            ? ledger.events().from(Keys.event(after + 1))
            : ledger
                .events(Index.HISTORY.under(taskId))
                .from(Index.HISTORY.under(taskId) + Keys.number(after + 1));
    return Pages.take(
        scan, page, event -> Optional.<Event>of(event).filter(filter::matches), EventLog::cursor);
  }

  public static String cursor(Event event) {
    return Long.toString(event.sequence());
  }
}
