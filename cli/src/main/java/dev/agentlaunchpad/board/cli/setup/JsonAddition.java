package dev.agentlaunchpad.board.cli.setup;

import com.squareup.moshi.JsonWriter;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.JsonTree;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okio.Buffer;

/** A server in a JSON file. The file is written anew, so one with comments is left alone. */
record JsonAddition(ServerEntry entry) implements Addition {
  private static final Pattern INDENT = Pattern.compile("\n([ \t]+)\"");

  @Override
  public String text() {
    return Json.text(entry.alone()) + "\n";
  }

  @Override
  public String applyTo(String content) throws Unsafe {
    Object present;
    try {
      present = content.isBlank() ? null : JsonTree.parse(content);
    } catch (BoardException e) {
      throw new Unsafe("it is not plain JSON, and comments would be lost. " + e.getMessage());
    }
    Object merged = entry.mergedInto(present);
    if (merged.equals(present)) {
      return content;
    }
    Matcher indent = INDENT.matcher(content);
    Buffer text = new Buffer();
    try (JsonWriter writer = JsonWriter.of(text)) {
      writer.setSerializeNulls(true);
      writer.setIndent(indent.find() ? indent.group(1) : "  ");
      writer.jsonValue(merged);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.readUtf8() + "\n";
  }
}
