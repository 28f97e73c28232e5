package dev.agentlaunchpad.board.impl.internal.json;

import dev.agentlaunchpad.board.Limits;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.JsonTree;
import java.io.IOException;
import java.io.InputStream;
import okio.BufferedSource;
import okio.Okio;

/** The text of a YAML or Markdown file, which is parsed whole and by an optional library. */
public final class TextInput {
  public static final int MOST_BYTES = 64 * 1024 * 1024;

  private TextInput() {}

  /** Reads UTF-8, without any byte order mark. Leaves the stream open. */
  public static String read(InputStream in) throws IOException {
    BufferedSource source = Okio.buffer(new Utf8Source(in, Limits.FILE_BYTES));
    if (source.request(MOST_BYTES + 1L)) {
      throw Checks.invalid("it is larger than the limit of 64 MiB for YAML and Markdown.");
    }
    JsonTree.skipByteOrderMark(source);
    return source.readUtf8();
  }

  /** Refuses, naming the artifact, if an embedder has left out the library with this class. */
  public static void requireLibrary(String notation, String className, String artifact) {
    try {
      Class.forName(className, /* initialize= */ false, TextInput.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw Checks.invalid(
          "reading " + notation + " needs " + artifact + "; add it to your dependencies.");
    }
  }
}
