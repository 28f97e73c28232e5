package dev.agentlaunchpad.board.http.internal.web;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds one JSON object of the page's state. What is null is left out. */
final class JsonObject {
  private final Map<String, Object> members = new LinkedHashMap<>();

  private JsonObject() {}

  static JsonObject of(String key, @Nullable Object value) {
    return new JsonObject().with(key, value);
  }

  /** The start of a list and its whole length, so that no list makes a reply large. */
  static <T> Map<String, Object> startOf(List<T> values, int limit, Function<T, Object> shape) {
    return of("first", values.stream().limit(limit).map(shape).toList())
        .with("total", values.size())
        .build();
  }

  JsonObject with(String key, @Nullable Object value) {
    if (value != null) {
      members.put(key, value);
    }
    return this;
  }

  Map<String, Object> build() {
    return members;
  }
}
