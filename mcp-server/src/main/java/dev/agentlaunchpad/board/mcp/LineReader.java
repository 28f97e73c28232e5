package dev.agentlaunchpad.board.mcp;

import dev.agentlaunchpad.board.Limits;
import java.io.IOException;
import java.io.InputStream;
import javax.inject.Inject;
import okio.Buffer;

/** Splits the input into lines, holding no more of one than the limit on a request. */
final class LineReader {
  private final InputStream in;
  private final byte[] chunk = new byte[64 * 1024];
  private final Buffer buffer = new Buffer();

  /** What the reader finds, in order. */
  interface Listener {
    void onLine(Buffer line);

    /** A line has just passed the limit. The rest of it is skipped. */
    void onLongLine();

    /** No whole line is at hand and the next read may block. Returns whether to go on. */
    boolean onIdle();
  }

  @Inject
  LineReader(InputStream in) {
    this.in = in;
  }

  /** Reads until the input ends or the listener has had enough. */
  void read(Listener listener) throws IOException {
    long searched = 0;
    boolean skipping = false;
    int count = 0;
    while (true) {
      long end = buffer.indexOf((byte) '\n', searched);
      if (!skipping && (end < 0 ? buffer.size() : end) > Limits.REQUEST_BYTES) {
        skipping = true;
        listener.onLongLine();
      }
      if (end >= 0) {
        Buffer line = new Buffer();
        line.write(buffer, end + 1);
        if (!skipping) {
          listener.onLine(line);
        }
        skipping = false;
        searched = 0;
        continue;
      }
      if (skipping) {
        buffer.clear();
      }
      searched = buffer.size();
      // A short read took all that there was, which spares a lone call two system calls.
      boolean drained = count < chunk.length || in.available() == 0;
      if (drained && !listener.onIdle()) {
        return;
      }
      count = in.read(chunk);
      if (count < 0) {
        listener.onLine(buffer);
        return;
      }
      buffer.write(chunk, 0, count);
    }
  }
}
