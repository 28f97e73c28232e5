package dev.agentlaunchpad.board.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.squareup.moshi.JsonDataException;
import com.squareup.moshi.JsonEncodingException;
import com.squareup.moshi.JsonReader;
import dev.agentlaunchpad.board.Limits;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.JsonTree;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import okio.Buffer;
import org.jspecify.annotations.Nullable;

/** JSON that a person typed or piped in, as maps, lists and plain values. */
public final class JsonInput {
  private static final char BYTE_ORDER_MARK = 0xfeff;

  private JsonInput() {}

  /** Reads UTF-8, up to the size of one request. */
  public static @Nullable Object read(InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(Limits.REQUEST_BYTES + 1);
    if (bytes.length > Limits.REQUEST_BYTES) {
      throw Checks.invalid("The JSON is past the limit of 16 MiB; split it, or use `import`.");
    }
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return parse(text.indexOf(BYTE_ORDER_MARK) == 0 ? text.substring(1) : text);
    } catch (CharacterCodingException e) {
      throw Checks.invalid("The JSON is not UTF-8; save it in that encoding.");
    }
  }

  static @Nullable Object parse(String text) {
    JsonReader reader = JsonReader.of(new Buffer().writeUtf8(text));
    try {
      Object value = JsonTree.read(reader);
      if (reader.peek() != JsonReader.Token.END_DOCUMENT) {
        throw new JsonEncodingException("Text follows the value");
      }
      return value;
    } catch (JsonDataException e) {
      throw Checks.invalid("The JSON cannot be read: " + e.getMessage());
    } catch (IOException e) {
      throw Checks.invalid(
          "The JSON is malformed or cut short at "
              + reader.getPath()
              + ". JSON has no comments, trailing commas or Markdown fences.");
    }
  }
}
