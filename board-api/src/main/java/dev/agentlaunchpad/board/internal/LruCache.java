package dev.agentlaunchpad.board.internal;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Thread-safe maps of bounded size, which forget what has gone unused the longest. */
public final class LruCache {
  private LruCache() {}

  public static <K, V> Map<K, V> of(int most) {
    return Collections.synchronizedMap(
        new LinkedHashMap<K, V>(16, 0.75f, /* accessOrder= */ true) {
          @Override
          protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
            return size() > most;
          }
        });
  }
}
