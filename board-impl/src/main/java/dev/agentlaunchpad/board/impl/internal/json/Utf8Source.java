package dev.agentlaunchpad.board.impl.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.Limits;
import dev.agentlaunchpad.board.internal.Checks;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import okio.Buffer;
import okio.Source;
import okio.Timeout;

/** Passes on bytes that are UTF-8 and refuses others, which Okio would silently replace. */
final class Utf8Source implements Source {
  static final String TOO_LARGE = "it is larger than the limit of 1 GiB.";
  private static final int CHUNK = 4096;

  private final CharsetDecoder decoder = UTF_8.newDecoder();
  private final ByteBuffer bytes = ByteBuffer.allocate(CHUNK);
  private final CharBuffer discarded = CharBuffer.allocate(CHUNK);
  private final InputStream in;
  private long allowance;
  private long line = 1;
  private long blankRun;

  Utf8Source(InputStream in, long limit) {
    this.in = in;
    this.allowance = limit;
  }

  @Override
  public long read(Buffer sink, long byteCount) throws IOException {
    int count;
    do {
      count = readChunk(sink);
    } while (count == 0);
    return count;
  }

  /** Returns how many bytes were passed on, or -1 at the end. */
  private int readChunk(Buffer sink) throws IOException {
    int count = in.read(bytes.array(), bytes.position(), bytes.remaining());
    bytes.limit(bytes.position() + Math.max(count, 0)).position(0);
    boolean malformed = decoder.decode(bytes, discarded.clear(), count < 0).isError();
    int whole = bytes.position();
    byte[] array = bytes.array();
    for (int i = 0; i < whole; i++) {
      line += array[i] == '\n' ? 1 : 0;
      malformed |= array[i] == 0;
    }
    if (malformed) {
      throw Checks.invalid("not UTF-8 text at line " + line + "; save it with the encoding UTF-8.");
    }
    allowance -= whole;
    if (allowance < 0) {
      throw Checks.invalid(TOO_LARGE);
    }
    int kept = isSurplusSpace(array, whole) ? 0 : whole;
    sink.write(array, 0, kept);
    bytes.compact();
    return count < 0 ? -1 : kept;
  }

  /**
   * Moshi holds a whole run of white space in memory, so a very long one is cut short. What is left
   * of it is still longer than any text may be, and is refused all the same inside one.
   */
  private boolean isSurplusSpace(byte[] chunk, int length) {
    for (int i = 0; i < length; i++) {
      if (chunk[i] != ' ' && chunk[i] != '\n' && chunk[i] != '\r' && chunk[i] != '\t') {
        blankRun = 0;
        return false;
      }
    }
    blankRun += length;
    return blankRun > Limits.TEXT_BYTES + CHUNK;
  }

  /** The line that the reader is on, given what it has not yet consumed. */
  long lineBefore(Buffer unread) {
    long current = line;
    for (long i = unread.indexOf((byte) '\n'); i >= 0; i = unread.indexOf((byte) '\n', i + 1)) {
      current--;
    }
    return current;
  }

  @Override
  public Timeout timeout() {
    return Timeout.NONE;
  }

  @Override
  public void close() {}
}
