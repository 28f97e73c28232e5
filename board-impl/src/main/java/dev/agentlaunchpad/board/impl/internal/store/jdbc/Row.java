package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A change to one document.
 *
 * @param json null to remove it
 * @param replacedIndexKeys those that the database has for it, or null if they are not known
 */
record Row(
    String key,
    @Nullable String json,
    List<String> indexKeys,
    @Nullable List<String> replacedIndexKeys) {
  /** The form of the {@code index_keys} column. */
  String indexLines() {
    return String.join("\n", indexKeys);
  }
}
