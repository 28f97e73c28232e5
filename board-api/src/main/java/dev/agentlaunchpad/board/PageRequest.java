package dev.agentlaunchpad.board;

import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Wire;
import org.jspecify.annotations.Nullable;

/** Which part of a list to read. */
public final class PageRequest {
  /** The size of a page when none is asked for. */
  public static final int DEFAULT_LIMIT = 20;

  /** The size of the largest page. */
  public static final int MAX_LIMIT = 1000;

  private final int limit;
  private final @Nullable String cursor;

  private PageRequest(int limit, @Nullable String cursor) {
    this.limit = (int) Checks.range("limit", limit, 1, MAX_LIMIT);
    this.cursor = cursor;
  }

  /** The first page, of the default size. */
  public static PageRequest first() {
    return first(DEFAULT_LIMIT);
  }

  /** The first page, of this size at most. */
  public static PageRequest first(int limit) {
    return new PageRequest(limit, null);
  }

  /** The page at a {@link Page#nextCursor}, or with null the first. */
  public PageRequest at(@Nullable String cursor) {
    return new PageRequest(limit, cursor);
  }

  /** The most entries to return. */
  public int limit() {
    return limit;
  }

  /** Where to go on from; null at the start. */
  public @Nullable String cursor() {
    return cursor;
  }

  @Override
  public String toString() {
    return Wire.describe("PageRequest", "limit", limit, "cursor", cursor);
  }
}
