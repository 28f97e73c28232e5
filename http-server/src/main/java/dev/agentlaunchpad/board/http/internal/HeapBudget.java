package dev.agentlaunchpad.board.http.internal;

/**
 * Keeps the heap that requests take, while they are read and served, within a budget. A body is
 * charged as it arrives, so one that is only announced takes nothing from the others.
 */
final class HeapBudget {
  /** Text is held as bytes, as a string of up to two bytes a character, and as a stored record. */
  private static final int PER_BYTE = 5;

  private static final int PER_JSON_VALUE = 150;

  /**
   * This much of each request is not counted, so that pings and ordinary calls are never refused.
   */
  private static final int FREE = 64 * 1024;

  private final long budget;
  private long spent;

  HeapBudget(long budget) {
    this.budget = budget;
  }

  /** What one request has been charged. */
  final class Share {
    private long estimate;
    private long charged;

    /** Charges these bytes of JSON. If they do not fit, releases everything and returns false. */
    boolean grow(byte[] bytes, int count) {
      for (int i = 0; i < count; i++) {
        boolean beginsValue = bytes[i] == ',' || bytes[i] == '[' || bytes[i] == '{';
        estimate += beginsValue ? PER_JSON_VALUE : PER_BYTE;
      }
      // The cap lets the largest request in, with room beside it for small ones but not for a
      // second large one.
      return estimate <= FREE || charge(Math.min(estimate - FREE, budget * 3 / 4));
    }

    void release() {
      charge(0);
    }

    private boolean charge(long amount) {
      synchronized (HeapBudget.this) {
        spent -= charged;
        boolean fits = spent + amount <= budget;
        charged = fits ? amount : 0;
        spent += charged;
        return fits;
      }
    }
  }
}
