package dev.agentlaunchpad.board.cli.setup;

import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Loose;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Taskboard's entry among a client's servers.
 *
 * @param serversKey the key under which the client lists its servers
 */
record ServerEntry(String serversKey, Map<String, Object> fields) {
  static final String NAME = "taskboard";

  /** A configuration with nothing else in it. */
  Map<String, Object> alone() {
    return Json.object(serversKey, Map.of(NAME, fields));
  }

  /** The configuration with this entry. Keys that a user has added to the entry stay. */
  Map<String, @Nullable Object> mergedInto(@Nullable Object configuration) throws Addition.Unsafe {
    Map<String, @Nullable Object> whole = copy("its content", configuration);
    Map<String, @Nullable Object> servers = copy(serversKey, whole.get(serversKey));
    Map<String, @Nullable Object> entry = copy(NAME, servers.get(NAME));
    if (entry.containsKey("url") || entry.containsKey("httpUrl")) {
      throw new Addition.Unsafe("its entry " + NAME + " is for a server at a URL");
    }
    for (Map.Entry<String, Object> field : fields.entrySet()) {
      entry.put(
          field.getKey(), merged(field.getKey(), entry.get(field.getKey()), field.getValue()));
    }
    servers.put(NAME, entry);
    whole.put(serversKey, servers);
    return whole;
  }

  /** A command line is replaced, but variables are only added to. */
  private static @Nullable Object merged(
      String key, @Nullable Object present, @Nullable Object wanted) throws Addition.Unsafe {
    if (key.equals("env")) {
      Map<String, @Nullable Object> variables = copy(key, present);
      copy(key, wanted).forEach(variables::putIfAbsent);
      return variables;
    }
    if (key.equals("env_vars")
        && present instanceof List<?> some
        && wanted instanceof List<?> more) {
      return Stream.concat(some.stream(), more.stream()).distinct().toList();
    }
    return wanted;
  }

  private static Map<String, @Nullable Object> copy(String name, @Nullable Object value)
      throws Addition.Unsafe {
    if (value != null && !(value instanceof Map<?, ?>)) {
      throw new Addition.Unsafe(name + " is not an object");
    }
    return new LinkedHashMap<>(value == null ? Map.of() : Loose.object(name, value));
  }
}
