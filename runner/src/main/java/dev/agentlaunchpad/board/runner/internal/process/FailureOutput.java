package dev.agentlaunchpad.board.runner.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.internal.PlainText;
import dev.agentlaunchpad.board.runner.internal.FailureLines;
import java.io.IOException;
import java.util.List;
import okio.Buffer;

/** Keeps, without colour codes, the lines of an output that name what failed, and its end. */
public final class FailureOutput extends Sink {
  private static final int TAIL_BYTES = 6000;
  private static final int LINES_OF_A_RANK = 5;

  /** An output of up to this many lines is read at a glance, so none of them is repeated. */
  private static final int SHORT = 10;

  /** A longer line is taken in parts, so that memory stays bounded. */
  private static final int LINE_BYTES = 64 * 1024;

  private final Buffer pending = new Buffer();
  private final Tail tail = new Tail(TAIL_BYTES);
  private final FailureLines failures = new FailureLines(LINES_OF_A_RANK);
  private long lines;
  private long size;

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
    pending.write(bytes, offset, length);
    for (long end; (end = pending.indexOf((byte) '\n')) >= 0; ) {
      take(pending.readUtf8(end + 1));
    }
    if (pending.size() > LINE_BYTES) {
      take(pending.readUtf8());
    }
  }

  /** The text for a note, once the program has ended. */
  public synchronized String text() throws IOException {
    take(pending.readUtf8());
    List<String> named = failures.lines();
    return named.isEmpty() || (lines <= SHORT && size <= TAIL_BYTES)
        ? tail.text()
        : String.join("\n", named) + "\n\nThe output ends:\n" + tail.text();
  }

  private void take(String text) throws IOException {
    for (String line : text.lines().map(PlainText::of).toList()) {
      byte[] bytes = (line + "\n").getBytes(UTF_8);
      failures.add(line);
      tail.write(bytes);
      lines++;
      size += bytes.length;
    }
  }
}
