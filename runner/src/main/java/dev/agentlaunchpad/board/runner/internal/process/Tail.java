package dev.agentlaunchpad.board.runner.internal.process;

import java.io.IOException;
import okio.Buffer;

/** Keeps the end of what is written to it. */
public final class Tail extends Sink {
  private final Buffer kept = new Buffer();
  private final int most;

  public Tail(int bytes) {
    this.most = bytes;
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
    kept.write(bytes, offset, length);
    kept.skip(Math.max(0, kept.size() - most));
  }

  public synchronized String text() {
    return kept.clone().readUtf8().strip();
  }
}
