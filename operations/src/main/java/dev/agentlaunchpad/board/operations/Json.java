package dev.agentlaunchpad.board.operations;

import static java.util.Objects.requireNonNull;

import com.squareup.moshi.JsonDataException;
import com.squareup.moshi.JsonEncodingException;
import com.squareup.moshi.JsonReader;
import com.squareup.moshi.JsonWriter;
import dev.agentlaunchpad.board.internal.JsonTree;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import okio.Buffer;
import org.jspecify.annotations.Nullable;

/** JSON text to and from maps, lists, strings, numbers, booleans and null. */
public final class Json {
  private static final int SMALL_BUFFER = 64 * 1024;

  private Json() {}

  /** An object that keeps its order and its nulls, from keys and values in turn. */
  public static Map<String, @Nullable Object> object(@Nullable Object... keysAndValues) {
    return with(new LinkedHashMap<>(), keysAndValues);
  }

  /** Puts keys and values, given in turn, into an object and returns it. */
  public static Map<String, @Nullable Object> with(
      Map<String, @Nullable Object> object, @Nullable Object... keysAndValues) {
    for (int i = 0; i < keysAndValues.length; i += 2) {
      object.put((String) requireNonNull(keysAndValues[i]), keysAndValues[i + 1]);
    }
    return object;
  }

  /** Puts a value unless it is null, false or an empty list, and returns the object. */
  public static Map<String, @Nullable Object> withAny(
      Map<String, @Nullable Object> object, String key, @Nullable Object value) {
    if (value != null && !value.equals(false) && !value.equals(List.of())) {
      object.put(key, value);
    }
    return object;
  }

  public static String text(@Nullable Object value) {
    return bytes(value).readUtf8();
  }

  public static Buffer bytes(@Nullable Object value) {
    Buffer buffer = new Buffer();
    try (JsonWriter writer = JsonWriter.of(buffer)) {
      writer.setSerializeNulls(true);
      writer.jsonValue(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return buffer;
  }

  public static @Nullable Object parse(String text) throws IOException {
    return parse(new Buffer().writeUtf8(text));
  }

  /** Reads one value and nothing after it, and empties the source. Numbers keep every digit. */
  public static @Nullable Object parse(Buffer source) throws IOException {
    // Moshi looks ahead by index, which in a large buffer is fast only near the end of it.
    JsonReader reader = JsonReader.of(source.size() > SMALL_BUFFER ? source.peek() : source);
    try {
      Object value = JsonTree.readRequest(reader);
      if (reader.peek() != JsonReader.Token.END_DOCUMENT) {
        throw new JsonEncodingException("Text follows the value");
      }
      return value;
    } catch (JsonDataException e) {
      throw new IOException(e.getMessage(), e);
    } catch (JsonEncodingException e) {
      // Moshi's own message tells the reader to switch on leniency.
      throw new IOException("Malformed JSON at " + reader.getPath(), e);
    } catch (OutOfMemoryError e) {
      // One long string: decoding it takes several times its size, all of which is free again.
      throw new IOException("A text is too long for Java's heap; send less at once, or raise -Xmx");
    } finally {
      source.clear();
    }
  }
}
