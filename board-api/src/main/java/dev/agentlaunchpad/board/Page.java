package dev.agentlaunchpad.board;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Part of a longer list. */
public interface Page<T> {
  /** The entries of this page. */
  List<T> items();

  /** The cursor of the next page; null on the last. */
  @Nullable String nextCursor();
}
