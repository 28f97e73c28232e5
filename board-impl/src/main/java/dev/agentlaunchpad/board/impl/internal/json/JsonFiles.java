package dev.agentlaunchpad.board.impl.internal.json;

import com.squareup.moshi.JsonDataException;
import com.squareup.moshi.JsonEncodingException;
import com.squareup.moshi.JsonReader;
import dev.agentlaunchpad.board.Limits;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Wire;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import okio.Buffer;
import okio.BufferedSource;
import okio.Okio;

/** Streams one JSON document as people save it, and refuses it with the line and the cause. */
public final class JsonFiles {
  /** Reads a document's one top value. */
  public interface Parser<T> {
    T parse(JsonReader reader) throws IOException;
  }

  private JsonFiles() {}

  /** Opens a user's file, refusing one that is missing, unreadable or past the size limit. */
  public static InputStream open(Path file) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      if (!attributes.isRegularFile()) {
        throw Checks.invalid("it is not a regular file.");
      }
      if (attributes.size() > Limits.FILE_BYTES) {
        throw Checks.invalid(Utf8Source.TOO_LARGE);
      }
      return new FileInputStream(file.toFile());
    } catch (IOException e) {
      throw Checks.invalid(IoFailures.cause(e) + ".");
    }
  }

  /**
   * Parses UTF-8 text, with or without a byte order mark, up to its end. Leaves the stream open.
   *
   * @throws BoardException {@code INVALID_INPUT} for bad text or more than {@code limit} bytes
   * @throws IOException if the stream itself fails
   */
  public static <T> T parse(InputStream in, long limit, Parser<T> parser) throws IOException {
    Utf8Source text = new Utf8Source(in, limit);
    BufferedSource source = Okio.buffer(text);
    JsonReader reader = JsonReader.of(source);
    try {
      JsonTree.skipByteOrderMark(source);
      if (source.exhausted()) {
        throw Checks.invalid("it is empty.");
      }
      T value = parser.parse(reader);
      if (reader.peek() != JsonReader.Token.END_DOCUMENT) {
        throw new JsonDataException("more follows the document");
      }
      return value;
    } catch (EOFException | JsonEncodingException | JsonDataException e) {
      String place =
          "line " + text.lineBefore(source.getBuffer()) + ", " + Wire.clip(reader.getPath(), 200);
      throw Checks.invalid(
          "not valid JSON at " + place + ": " + cause(e, source.getBuffer()) + ".");
    }
  }

  private static String cause(Exception e, Buffer unread) {
    String message = String.valueOf(e.getMessage());
    if (e instanceof EOFException) {
      return "the text ends too soon";
    }
    String ahead = unread.snapshot((int) Math.min(unread.size(), 8)).utf8();
    // Moshi may have consumed the marker's first character.
    if (ahead.matches("(?s)(<{6}|={6}|>{6}).*")) {
      return "this line is a git conflict marker; finish the merge";
    }
    if (message.contains("setLenient") || message.startsWith("Expected name")) {
      return switch (ahead.isEmpty() ? ' ' : ahead.charAt(0)) {
        case '/', '#' -> "JSON has no comments; remove this one, or write the file as YAML";
        case '`' -> "this is a Markdown fence; keep only the JSON inside it";
        case ']', '}' -> "a comma stands before this closing bracket, or a value is missing";
        case '\'', '“', '”' -> "JSON takes only straight double quotes";
        default -> "look for a stray comma or character, or missing double quotes";
      };
    }
    if (message.startsWith("Unterminated object") || message.startsWith("Unterminated array")) {
      return "a comma or a closing bracket is missing";
    }
    return message.replaceFirst("(?s) at (path )?\\$.*", "");
  }
}
