package dev.agentlaunchpad.board.impl.internal.json;

import com.squareup.moshi.JsonDataException;
import com.squareup.moshi.JsonReader;
import com.squareup.moshi.JsonWriter;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import okio.Buffer;

/** The text of a stored document, to and from plain Java objects. */
public final class Json {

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
      return Loose.object(
          "the document", JsonTree.read(JsonReader.of(new Buffer().writeUtf8(text))));
    } catch (IOException | JsonDataException e) {
      throw Checks.invalid("not valid JSON: " + e.getMessage());
    }
  }
}
