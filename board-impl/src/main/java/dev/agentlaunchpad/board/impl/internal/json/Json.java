package dev.agentlaunchpad.board.impl.internal.json;

import com.squareup.moshi.JsonDataException;
import com.squareup.moshi.JsonReader;
import com.squareup.moshi.JsonWriter;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import okio.Buffer;
import org.jspecify.annotations.Nullable;

/** The text of a stored document, to and from plain Java objects. */
public final class Json {

  private Json() {}

  /** One line of JSON, without the keys whose value is null. */
  public static String text(Object value) {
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
    return out.append(byMoshi(value));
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

  private static String byMoshi(@Nullable Object value) {
    Buffer buffer = new Buffer();
    try {
      JsonWriter.of(buffer).jsonValue(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return buffer.readUtf8();
  }

  /** Reads back an object that {@link #text} wrote. */
  public static Map<String, ?> object(String text) {
    try {
      return Loose.object(
          "the document", JsonTree.read(JsonReader.of(new Buffer().writeUtf8(text))));
    } catch (IOException | JsonDataException e) {
      throw Checks.invalid("not valid JSON: " + e.getMessage());
    }
  }
}
