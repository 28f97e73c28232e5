package dev.agentlaunchpad.board.cli.command;

import dev.agentlaunchpad.board.Limits;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.JsonTree;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** JSON that a person typed or piped in, as maps, lists and plain values. */
public final class JsonInput {

  private JsonInput() {}

  /** Reads UTF-8, up to the size of one request. */
  public static @Nullable Object read(InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(Limits.REQUEST_BYTES + 1);
    if (bytes.length > Limits.REQUEST_BYTES) {
      throw Checks.invalid("The JSON is past the limit of 16 MiB; split it, or use `import`.");
    }
    return JsonTree.parse(bytes);
  }
}
