package dev.agentlaunchpad.board;

import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Text that a host keeps with the board under keys of its own, such as webhook settings. It is as
 * durable as the board, makes no events, stays out of snapshots and outlives a restore or a reset.
 */
public interface SideTable {
  /** The value under this key. */
  Optional<String> get(String key);

  /** Every entry, by key. */
  Map<String, String> entries();

  /**
   * Changes one entry atomically and returns what it then holds.
   *
   * <p>The change may read this board, and comment on, unblock or redo a task. Those calls are part
   * of its transaction, so an entry can record that they were made exactly once.
   *
   * @param change from the present value to the new, empty for none; may be run more than once
   */
  Optional<String> update(String key, UnaryOperator<Optional<String>> change);
}
