package dev.agentlaunchpad.board.spi;

/** A span of keys to read. */
public final class Range {
  private final String from;
  private final String to;
  private final boolean descending;
  private final int limit;

  private Range(String from, String to, boolean descending, int limit) {
    this.from = from;
    this.to = to;
    this.descending = descending;
    this.limit = limit;
  }

  /** The first keys of the span. */
  public static Range ascending(String from, String to, int limit) {
    return new Range(from, to, false, limit);
  }

  /** The last keys of the span, last first. */
  public static Range descending(String from, String to, int limit) {
    return new Range(from, to, true, limit);
  }

  /** The lower bound, included. */
  public String from() {
    return from;
  }

  /** The upper bound, left out. Never below the lower. */
  public String to() {
    return to;
  }

  /** Whether to read from the top down. */
  public boolean isDescending() {
    return descending;
  }

  /** The most keys to read. */
  public int limit() {
    return limit;
  }
}
