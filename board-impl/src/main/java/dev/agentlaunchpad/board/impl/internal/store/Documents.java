package dev.agentlaunchpad.board.impl.internal.store;

import dev.agentlaunchpad.board.impl.internal.model.Index;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.spi.Document;
import dev.agentlaunchpad.board.spi.Range;
import dev.agentlaunchpad.board.spi.Store;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Ordered documents and their index, in memory. Not thread-safe. */
public final class Documents implements Store.Reader {
  private final NavigableMap<String, Document> byKey = new TreeMap<>();
  private final NavigableMap<String, Document> byIndex = new TreeMap<>();

  /** Made at the first question about it, which most commands never ask. */
  private @Nullable Dependents dependents;

  /** Sets or, with null, removes the document under a key, and returns the one that was there. */
  @Nullable Document set(String key, @Nullable Document document) {
    Document before = document == null ? byKey.remove(key) : byKey.put(key, document);
    List<String> indexKeys = document == null ? List.of() : indexKeys(document);
    for (String indexKey : before == null ? List.<String>of() : indexKeys(before)) {
      if (!indexKeys.contains(indexKey)) {
        byIndex.remove(indexKey);
      }
    }
    for (String indexKey : indexKeys) {
      byIndex.put(indexKey, document);
    }
    if (dependents != null) {
      dependents.replace(key, before, document);
    }
    return before;
  }

  private static List<String> indexKeys(Document document) {
    return document instanceof TaskRecord task
        ? Index.keysOf(task, List.of())
        : document.indexKeys();
  }

  Collection<Document> all() {
    return byKey.values();
  }

  @Override
  public @Nullable Document get(String key) {
    return byKey.get(key);
  }

  @Override
  public List<Document> byKey(Range range) {
    List<Document> found = new ArrayList<>();
    for (Map.Entry<String, Document> entry : entries(byKey, range)) {
      found.add(entry.getValue());
    }
    return found;
  }

  @Override
  public List<Map.Entry<String, Document>> byIndex(Range range) {
    List<Map.Entry<String, Document>> found = entries(byIndex, range);
    if (range.from().compareTo(Dependents.PAST_KEYS) >= 0
        || range.to().compareTo(Dependents.FIRST_KEY) <= 0) {
      return found;
    }
    NavigableMap<String, Document> merged = new TreeMap<>();
    found.forEach(entry -> merged.put(entry.getKey(), entry.getValue()));
    dependents().in(range).forEach((indexKey, key) -> merged.put(indexKey, byKey.get(key)));
    return entries(merged, range);
  }

  private Dependents dependents() {
    if (dependents == null) {
      Dependents all = new Dependents();
      byKey.forEach((key, document) -> all.replace(key, null, document));
      dependents = all;
    }
    return dependents;
  }

  /** The entries of a map that lie in the range, in its order. */
  public static List<Map.Entry<String, Document>> entries(
      NavigableMap<String, Document> map, Range range) {
    NavigableMap<String, Document> span = map.subMap(range.from(), true, range.to(), false);
    Iterator<Map.Entry<String, Document>> entries =
        (range.isDescending() ? span.descendingMap() : span).entrySet().iterator();
    List<Map.Entry<String, Document>> found = new ArrayList<>();
    while (found.size() < range.limit() && entries.hasNext()) {
      Map.Entry<String, Document> entry = entries.next();
      // A copy, because TreeMap reuses its entries when it removes a key.
      found.add(Map.entry(entry.getKey(), entry.getValue()));
    }
    return found;
  }
}
