package dev.agentlaunchpad.board.internal;

import static java.util.Objects.requireNonNull;

import com.squareup.moshi.JsonWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import okio.Buffer;
import org.jspecify.annotations.Nullable;

/** Writes maps, lists, strings, numbers, booleans and null as JSON. {@link JsonTree} reads it. */
public final class Json {
  private Json() {}

  /**
   * An object that keeps its order and its nulls, from keys and values in turn. Its type has no
   * {@code @Nullable}, which javac 17 hides from NullAway in other modules.
   */
  public static Map<String, Object> object(@Nullable Object... keysAndValues) {
    return with(new LinkedHashMap<>(), keysAndValues);
  }

  /** Puts keys and values, given in turn, into an object and returns it. */
  public static Map<String, Object> with(
      Map<String, Object> object, @Nullable Object... keysAndValues) {
    for (int i = 0; i < keysAndValues.length; i += 2) {
      object.put((String) requireNonNull(keysAndValues[i]), keysAndValues[i + 1]);
    }
    return object;
  }

  /** Puts a value unless it is null, false or an empty list, and returns the object. */
  public static Map<String, Object> withAny(
      Map<String, Object> object, String key, @Nullable Object value) {
    if (value != null && !value.equals(false) && !value.equals(List.of())) {
      object.put(key, value);
    }
    return object;
  }

  public static String text(@Nullable Object value) {
    return bytes(value).readUtf8();
  }

  /** The text of a file that people edit. */
  public static String indented(Object value, String indent) {
    return bytes(value, indent).readUtf8() + "\n";
  }

  public static Buffer bytes(@Nullable Object value) {
    return bytes(value, "");
  }

  private static Buffer bytes(@Nullable Object value, String indent) {
    Buffer buffer = new Buffer();
    try (JsonWriter writer = JsonWriter.of(buffer)) {
      writer.setIndent(indent);
      writer.setSerializeNulls(true);
      writer.jsonValue(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return buffer;
  }

  /** The text that is stored or hashed, which leaves out the keys whose value is null. */
  public static String compact(Object value) {
    return append(new StringBuilder(256), value).toString();
  }

  /**
   * Most of a record is plain words, which need no escaping. Sending them through Moshi took a
   * third of the time of a change.
   */
  private static StringBuilder append(StringBuilder out, @Nullable Object value) {
    if (value instanceof String text && isPlain(text)) {
      return out.append('"').append(text).append('"');
    }
    if (value instanceof Long || value instanceof Integer || value instanceof Boolean) {
      return out.append(value);
    }
    String separator = "";
    if (value instanceof Map<?, ?> fields) {
      out.append('{');
      for (Map.Entry<?, ?> field : fields.entrySet()) {
        if (field.getValue() != null) {
          append(append(out.append(separator), field.getKey()).append(':'), field.getValue());
          separator = ",";
        }
      }
      return out.append('}');
    }
    if (value instanceof List<?> items) {
      out.append('[');
      for (Object item : items) {
        append(out.append(separator), item);
        separator = ",";
      }
      return out.append(']');
    }
    return out.append(text(value));
  }

  private static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next < ' ' || next > '~' || next == '"' || next == '\\') {
        return false;
      }
    }
    return true;
  }
}
