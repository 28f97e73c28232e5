package dev.agentlaunchpad.board.http.internal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A JSON object that leaves out what is null, as the page and A2A want. */
public final class JsonObject extends LinkedHashMap<String, Object> {
  private static final long serialVersionUID = 1L;

  private JsonObject() {}

  public static JsonObject of(String key, @Nullable Object value) {
    return new JsonObject().with(key, value);
  }

  /** The start of a list and its whole length, so that no list makes a reply large. */
  public static <T> JsonObject startOf(List<T> values, int limit, Function<T, Object> shape) {
    return of("first", values.stream().limit(limit).map(shape).toList())
        .with("total", values.size());
  }

  public JsonObject with(String key, @Nullable Object value) {
    if (value != null) {
      put(key, value);
    }
    return this;
  }
}
