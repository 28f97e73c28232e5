package dev.agentlaunchpad.board.impl.internal.ledger;

import dev.agentlaunchpad.board.spi.Store;

/** Keeps a board in step with tasks that are defined outside it. By default there are none. */
public interface Definitions {

  /** Takes them in for the first time, at which a fault in them is an error. */
  default void start() {}

  /** Takes in what has changed, before a call that was made at this {@link System#nanoTime}. */
  default void refresh(boolean forWriting, long madeAt) {}

  /** What a read should see in place of the store. */
  default Store.Reader view(Store.Reader reader) {
    return reader;
  }

  /** Looks at the board as a call finds it. */
  default void observe(Ledger ledger) {}
}
