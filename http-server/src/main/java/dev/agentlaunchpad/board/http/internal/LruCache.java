package dev.agentlaunchpad.board.http.internal;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** A thread-safe map of bounded size, which forgets what has gone unused the longest. */
public final class LruCache<V> {
  private final Map<String, V> entries = new LinkedHashMap<>(16, 0.75f, true);
  private final int limit;

  public LruCache(int limit) {
    this.limit = limit;
  }

  public synchronized Optional<V> get(String key) {
    return Optional.ofNullable(entries.get(key));
  }

  public synchronized void remove(String key) {
    entries.remove(key);
  }

  public synchronized void put(String key, V value) {
    entries.put(key, value);
    if (entries.size() > limit) {
      entries.remove(entries.keySet().iterator().next());
    }
  }
}
