package dev.agentlaunchpad.board.impl.internal.feeds;

import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.Page;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.ledger.Transactions;
import java.util.function.Consumer;

/**
 * Delivers the events that came since it last ran, a page at a time and outside any transaction.
 */
final class Follower implements Runnable {
  private final Transactions transactions;
  private final EventFilter filter;
  private final Consumer<Event> listener;
  private long epoch;
  private long after;

  Follower(Transactions transactions, EventFilter filter, long after, Consumer<Event> listener) {
    this.transactions = transactions;
    this.filter = filter;
    this.listener = listener;
    this.after = after;
    this.epoch = transactions.read(ledger -> ledger.meta().epoch());
  }

  @Override
  public void run() {
    Page<Event> page;
    do {
      page = transactions.read(this::nextPage);
      page.items().forEach(listener);
    } while (page.nextCursor() != null);
  }

  private Page<Event> nextPage(Ledger ledger) {
    if (ledger.meta().epoch() != epoch) {
      epoch = ledger.meta().epoch();
      after = 0;
    }
    Page<Event> page =
        EventLog.page(ledger, filter, after, PageRequest.first(PageRequest.MAX_LIMIT));
    String cursor = page.nextCursor();
    after = cursor != null ? Long.parseLong(cursor) : Math.max(after, ledger.lastSequence());
    return page;
  }
}
