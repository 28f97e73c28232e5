package dev.agentlaunchpad.board.impl.internal.json;

import com.squareup.moshi.JsonDataException;
import com.squareup.moshi.JsonReader;
import com.squareup.moshi.JsonWriter;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.Wire;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import okio.Buffer;
import org.jspecify.annotations.Nullable;

/** JSON values as plain Java objects. Unlike Moshi's own reading, no number loses a digit. */
public final class Json {
  private static final int LONGEST_NUMBER = 400;

  private Json() {}

  /** One line of JSON, without the keys whose value is null. */
  public static String text(Object value) {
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
      return Loose.object("the document", read(JsonReader.of(new Buffer().writeUtf8(text))));
    } catch (IOException | JsonDataException e) {
      throw Checks.invalid("not valid JSON: " + e.getMessage());
    }
  }

  /** Reads the next value. A key given twice with two values is refused, as neither is safe. */
  public static @Nullable Object read(JsonReader reader) throws IOException {
    return switch (reader.peek()) {
      case BEGIN_OBJECT -> readObject(reader);
      case BEGIN_ARRAY -> readList(reader);
      case NUMBER -> number(reader.nextString());
      case BOOLEAN -> reader.nextBoolean();
      case NULL -> reader.nextNull();
      default -> reader.nextString();
    };
  }

  private static Map<String, @Nullable Object> readObject(JsonReader reader) throws IOException {
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    reader.beginObject();
    while (reader.hasNext()) {
      String key = reader.nextName();
      Object value = read(reader);
      Object earlier = object.put(key, value);
      if (earlier != null && !earlier.equals(value)) {
        throw new JsonDataException("the key \"" + Wire.clip(key, 60) + "\" is given twice");
      }
    }
    reader.endObject();
    return object;
  }

  private static List<@Nullable Object> readList(JsonReader reader) throws IOException {
    List<@Nullable Object> list = new ArrayList<>();
    reader.beginArray();
    while (reader.hasNext()) {
      list.add(read(reader));
    }
    reader.endArray();
    return list;
  }

  private static Number number(String digits) {
    if (digits.length() > LONGEST_NUMBER) {
      throw new JsonDataException("a number is too long");
    }
    try {
      BigDecimal number = new BigDecimal(digits);
      return number.scale() == 0 && number.precision() < 19 ? (Number) number.longValue() : number;
    } catch (NumberFormatException e) {
      throw new JsonDataException("the number " + digits + " is out of range", e);
    }
  }
}
