package dev.agentlaunchpad.board.runner.internal.agent;

import com.squareup.moshi.JsonDataException;
import com.squareup.moshi.JsonReader;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.runner.internal.process.Sink;
import java.io.IOException;
import java.util.Map;
import java.util.function.Consumer;
import okio.Buffer;

/** Hands on each line of a program's output that is a JSON object. */
public final class JsonLines extends Sink {
  /** A longer line is a tool's result, and of no interest. */
  private static final int LONGEST_LINE = 4 << 20;

  private final Consumer<Fields> reader;
  private final Buffer pending = new Buffer();

  public JsonLines(Consumer<Fields> reader) {
    this.reader = reader;
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
    long searched = pending.size();
    pending.write(bytes, offset, length);
    for (long end = pending.indexOf((byte) '\n', searched);
        end >= 0;
        end = pending.indexOf((byte) '\n')) {
      Buffer line = new Buffer();
      line.write(pending, end + 1);
      try {
        reader.accept(Fields.of(Loose.object("line", JsonTree.read(JsonReader.of(line)))));
      } catch (IOException | JsonDataException | BoardException ignored) {
        // These programs also print lines of other kinds, which the log keeps.
      }
    }
    if (pending.size() > LONGEST_LINE) {
      pending.clear();
    }
  }

  /** The object under this key, or an empty one. */
  public static Fields part(Fields line, String key) {
    return Fields.of(line.has(key) ? line.object(key) : Map.of());
  }

  public static long count(Fields fields, String key) {
    return fields.integer(key, 0, Long.MAX_VALUE, 0);
  }
}
