package dev.agentlaunchpad.board.mcp.internal.stdio;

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
  private long searched;
  private boolean skipping;
  private int count;

  /** What the reader finds, in order. */
  interface Listener {
    void onLine(Buffer line);

    /** A line has just passed the limit. The rest of it is skipped. */
    void onLongLine();

    /** Whether the listener wants no more lines for now. */
    boolean isFull();
  }

  @Inject
  LineReader(InputStream in) {
    this.in = in;
  }

  /**
   * Reads until the listener is full, or has had a line and the next read may block. Returns false
   * at the end of input.
   */
  boolean readSome(Listener listener) throws IOException {
    boolean hasFound = false;
    while (true) {
      long end = buffer.indexOf((byte) '\n', searched);
      if (!skipping && (end < 0 ? buffer.size() : end) > Limits.REQUEST_BYTES) {
        skipping = true;
        hasFound = true;
        listener.onLongLine();
      }
      if (end >= 0) {
        takeLine(end + 1, listener);
        if (listener.isFull()) {
          return true;
        }
        hasFound = true;
        continue;
      }
      if (skipping) {
        buffer.clear();
      }
      searched = buffer.size();
      // A short read took all that there was, which spares a lone call two system calls.
      if (hasFound && (count < chunk.length || in.available() == 0)) {
        return true;
      }
      count = in.read(chunk);
      if (count < 0) {
        takeLine(buffer.size(), listener);
        return false;
      }
      buffer.write(chunk, 0, count);
    }
  }

  private void takeLine(long length, Listener listener) {
    Buffer line = new Buffer();
    line.write(buffer, length);
    if (!skipping) {
      listener.onLine(line);
    }
    skipping = false;
    searched = 0;
  }
}
