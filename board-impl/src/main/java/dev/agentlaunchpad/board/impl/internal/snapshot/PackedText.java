package dev.agentlaunchpad.board.impl.internal.snapshot;

import dev.agentlaunchpad.board.Limits;
import dev.agentlaunchpad.board.impl.internal.json.JsonFiles;
import dev.agentlaunchpad.board.internal.Checks;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.function.DoubleConsumer;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import okio.Buffer;

/**
 * A snapshot's text, compressed in memory. It stands between the store and the caller's stream, so
 * that no transaction waits for a slow pipe and a large board needs no temporary file.
 */
public final class PackedText {
  private static final int CHUNK = 64 * 1024;

  private final Buffer packed;
  private final DoubleConsumer progress;

  /** Writes a text. */
  interface Author {
    void writeTo(OutputStream out) throws IOException;
  }

  private PackedText(Buffer packed, DoubleConsumer progress) {
    this.packed = packed;
    this.progress = progress;
  }

  PackedText(Author author) throws IOException {
    this(new Buffer(), share -> {});
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    try (OutputStream out =
        new DeflaterOutputStream(packed.outputStream(), deflater, CHUNK) {
          @Override
          public void write(byte[] bytes, int offset, int length) throws IOException {
            if (deflater.getBytesRead() + length > Limits.FILE_BYTES) {
              throw Checks.invalid("it is larger than the limit of 1 GiB.");
            }
            super.write(bytes, offset, length);
          }
        }) {
      author.writeTo(out);
    } finally {
      deflater.end();
    }
  }

  /** The same text, which tells as it is read how far that has come between these two marks. */
  PackedText reporting(DoubleConsumer listener, double from, double to) {
    return new PackedText(packed, share -> listener.accept(from + share * (to - from)));
  }

  /** Writes the text out, and leaves the stream open. */
  public void copyTo(OutputStream out) throws IOException {
    try (InputStream in = open()) {
      in.transferTo(out);
      out.flush();
    }
  }

  <T> T parse(JsonFiles.Parser<T> parser) {
    try (InputStream in = open()) {
      return JsonFiles.parse(in, Limits.FILE_BYTES, parser);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private InputStream open() {
    return new InflaterInputStream(packed.peek().inputStream()) {
      @Override
      protected void fill() throws IOException {
        progress.accept((double) inf.getBytesRead() / packed.size());
        super.fill();
      }
    };
  }
}
