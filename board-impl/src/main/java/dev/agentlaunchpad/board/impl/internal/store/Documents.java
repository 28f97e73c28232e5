package dev.agentlaunchpad.board.impl.internal.store;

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

  /** Sets or, with null, removes the document under a key, and returns the one that was there. */
  @Nullable Document set(String key, @Nullable Document document) {
    Document before = document == null ? byKey.remove(key) : byKey.put(key, document);
    if (before != null) {
      for (String indexKey : before.indexKeys()) {
        byIndex.remove(indexKey);
      }
    }
    if (document != null) {
      for (String indexKey : document.indexKeys()) {
        byIndex.put(indexKey, document);
      }
    }
    return before;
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
    return entries(byIndex, range);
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
