package dev.agentlaunchpad.board.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.squareup.moshi.JsonDataException;
import com.squareup.moshi.JsonEncodingException;
import com.squareup.moshi.JsonReader;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import okio.Buffer;
import okio.BufferedSource;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON as maps, lists and plain values. Unlike Moshi's own reading, no number loses a digit.
 * Only the modules that call it bring Moshi.
 */
public final class JsonTree {
  /** Reading a number takes time that grows with the square of its length. */
  private static final int LONGEST_NUMBER = 1000;

  /** A value of two bytes takes a hundred once read, and more again as a task. */
  private static final long MOST_REQUEST_VALUES = Runtime.getRuntime().maxMemory() / 1024;

  private static final ByteString BYTE_ORDER_MARK = ByteString.decodeHex("efbbbf");
  private static final int SMALL_BUFFER = 64 * 1024;

  private final JsonReader reader;
  private final boolean isRequest;
  private long values;

  private JsonTree(JsonReader reader, boolean isRequest) {
    this.reader = reader;
    this.isRequest = isRequest;
  }

  /** One whole document in UTF-8, with or without a byte order mark. Anything else is refused. */
  public static @Nullable Object parse(byte[] bytes) {
    try {
      UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes));
    } catch (CharacterCodingException e) {
      throw Checks.invalid("The JSON is not UTF-8; save it in that encoding.");
    }
    return parse(new Buffer().write(bytes), /* mayBeMarked= */ true);
  }

  /** One whole document. */
  public static @Nullable Object parse(String text) {
    return parse(bufferOf(text), /* mayBeMarked= */ false);
  }

  /** The JDK encodes many times faster than Okio does under the quick compiler. */
  private static Buffer bufferOf(String text) {
    return new Buffer().write(text.getBytes(UTF_8));
  }

  private static @Nullable Object parse(Buffer source, boolean mayBeMarked) {
    JsonReader reader = JsonReader.of(source);
    try {
      if (mayBeMarked) {
        skipByteOrderMark(source);
      }
      return new JsonTree(reader, false).document();
    } catch (JsonDataException e) {
      throw Checks.invalid("The JSON cannot be read: " + e.getMessage());
    } catch (IOException e) {
      throw Checks.invalid(
          "The JSON is malformed or cut short at "
              + reader.getPath()
              + ". JSON has no comments, trailing commas or Markdown fences.");
    }
  }

  /** The next value of a file. A key given twice with two values is refused, as neither is safe. */
  public static @Nullable Object read(JsonReader reader) throws IOException {
    return new JsonTree(reader, false).value();
  }

  /** Reads a client's request from text. */
  public static @Nullable Object parseRequest(String text) throws IOException {
    return parseRequest(bufferOf(text));
  }

  /**
   * Reads a client's request, which may take only a share of the heap, and empties the source. Of a
   * key given twice the last value counts, as on other MCP servers.
   */
  public static @Nullable Object parseRequest(Buffer source) throws IOException {
    // Moshi looks ahead by index, which in a large buffer is fast only near the end of it.
    JsonReader reader = JsonReader.of(source.size() > SMALL_BUFFER ? source.peek() : source);
    try {
      return new JsonTree(reader, true).document();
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

  /** Passes over the byte order mark with which some editors begin a file. */
  public static void skipByteOrderMark(BufferedSource source) throws IOException {
    if (source.rangeEquals(0, BYTE_ORDER_MARK)) {
      source.skip(BYTE_ORDER_MARK.size());
    }
  }

  private @Nullable Object document() throws IOException {
    Object value = value();
    if (reader.peek() != JsonReader.Token.END_DOCUMENT) {
      throw new JsonEncodingException("Text follows the value");
    }
    return value;
  }

  private @Nullable Object value() throws IOException {
    if (isRequest && ++values > MOST_REQUEST_VALUES) {
      throw new JsonDataException(
          "More than "
              + MOST_REQUEST_VALUES
              + " values are too many for Java's heap; send less at once, or raise -Xmx");
    }
    return switch (reader.peek()) {
      case BEGIN_OBJECT -> object();
      case BEGIN_ARRAY -> list();
      case NUMBER -> number(reader.nextString());
      case BOOLEAN -> reader.nextBoolean();
      case NULL -> reader.nextNull();
      default -> reader.nextString();
    };
  }

  private Map<String, @Nullable Object> object() throws IOException {
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    reader.beginObject();
    while (reader.hasNext()) {
      String key = reader.nextName();
      Object value = value();
      Object earlier = object.put(key, value);
      if (!isRequest && earlier != null && !earlier.equals(value)) {
        throw new JsonDataException("the key \"" + Wire.clip(key, 60) + "\" is given twice");
      }
    }
    reader.endObject();
    return object;
  }

  private List<@Nullable Object> list() throws IOException {
    List<@Nullable Object> list = new ArrayList<>();
    reader.beginArray();
    while (reader.hasNext()) {
      list.add(value());
    }
    reader.endArray();
    return list;
  }

  private static Number number(String digits) {
    if (digits.length() > LONGEST_NUMBER) {
      throw new JsonDataException("a number is longer than " + LONGEST_NUMBER + " characters");
    }
    try {
      BigDecimal number = new BigDecimal(digits);
      boolean fitsLong =
          number.scale() == 0
              && (number.precision() < 19 || number.unscaledValue().bitLength() < Long.SIZE);
      return fitsLong ? (Number) number.longValue() : number;
    } catch (NumberFormatException e) {
      throw new JsonDataException("the number " + digits + " is out of range", e);
    }
  }
}
