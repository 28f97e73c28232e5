package dev.agentlaunchpad.board.runner.internal.agent;

import com.squareup.moshi.JsonDataException;
import com.squareup.moshi.JsonReader;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.runner.internal.process.Sink;
import java.io.IOException;
import java.util.function.Consumer;
import okio.Buffer;

/** Hands on each line of a program's output. */
public final class Lines extends Sink {
  /** A longer line is a tool's result, and of no interest. */
  private static final int LONGEST_LINE = 4 << 20;

  private final Consumer<Buffer> reader;
  private final Buffer pending = new Buffer();

  private Lines(Consumer<Buffer> reader) {
    this.reader = reader;
  }

  static Lines ofText(Consumer<String> reader) {
    return new Lines(line -> reader.accept(line.readUtf8().strip()));
  }

  public static Lines ofJson(Consumer<Fields> reader) {
    return new Lines(
        line -> {
          try {
            reader.accept(Fields.of(Loose.object("line", JsonTree.read(JsonReader.of(line)))));
          } catch (IOException | JsonDataException | BoardException ignored) {
            // These programs also print lines of other kinds, which the log keeps.
          }
        });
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
      reader.accept(line);
    }
    if (pending.size() > LONGEST_LINE) {
      pending.clear();
    }
  }

  public static long count(Fields fields, String key) {
    return fields.integer(key, 0, Long.MAX_VALUE, 0);
  }
}
