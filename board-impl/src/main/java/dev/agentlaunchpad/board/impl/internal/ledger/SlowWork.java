package dev.agentlaunchpad.board.impl.internal.ledger;

import dev.agentlaunchpad.board.BoardException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Slow work, such as running git, that one call needs and that must not hold the store's lock.
 * Asking for it the first time abandons the transaction. The work is then done, and the whole call
 * runs again, with all its checks.
 */
public final class SlowWork {
  /** Serves a call that needs no slow work, and is therefore never run again. */
  public static final SlowWork NONE = new SlowWork();

  private final Map<List<?>, Supplier<?>> findings = new HashMap<>();

  /** The result of the work. The key holds everything in the store that it depends on. */
  @SuppressWarnings("unchecked") // A key always stands for the same work.
  <T> T result(List<?> key, Supplier<T> work) {
    Supplier<?> finding = findings.get(key);
    if (finding == null) {
      throw new Needed(key, work);
    }
    return (T) finding.get();
  }

  /** A refusal is kept too, and thrown where the call asks again: after its own checks. */
  void perform(Needed needed) {
    try {
      Object result = needed.work.get();
      findings.put(needed.key, () -> result);
    } catch (BoardException refusal) {
      findings.put(
          needed.key,
          () -> {
            throw refusal;
          });
    }
  }

  /** Carries work out of the transaction. */
  @SuppressWarnings("serial") // Never leaves the call that threw it.
  static final class Needed extends RuntimeException {
    private final List<?> key;
    private final Supplier<?> work;

    private Needed(List<?> key, Supplier<?> work) {
      super(null, null, false, false);
      this.key = key;
      this.work = work;
    }
  }
}
