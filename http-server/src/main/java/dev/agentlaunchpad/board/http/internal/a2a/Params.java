package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.internal.Fields;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the objects of a request. */
final class Params {
  private static final Pattern UNDERSCORED = Pattern.compile("_([a-z])");

  private Params() {}

  /** The object with its keys in camel case: ProtoJSON lets {@code task_id} stand for it. */
  static Fields of(Map<String, ?> json) {
    Map<String, @Nullable Object> camel = new HashMap<>();
    json.forEach(
        (key, value) ->
            camel.put(
                UNDERSCORED.matcher(key).replaceAll(hit -> hit.group(1).toUpperCase(Locale.ROOT)),
                value));
    return Fields.of(camel);
  }

  static Fields object(Fields parent, String key) {
    return of(parent.object(key));
  }

  /** As {@link #object}, with no fields if it is absent. */
  static Fields optionalObject(Fields parent, String key) {
    return of(parent.has(key) ? parent.object(key) : Map.of());
  }

  static int historyLength(Fields parent, int absent) {
    return (int) parent.integer("historyLength", 0, Integer.MAX_VALUE, absent);
  }
}
