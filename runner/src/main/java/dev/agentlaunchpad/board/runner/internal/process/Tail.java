package dev.agentlaunchpad.board.runner.internal.process;

import java.io.IOException;
import okio.Buffer;

/** Keeps the end of what is written to it. */
public final class Tail extends Sink {
  private final Buffer kept = new Buffer();
  private final int most;
  private boolean isCut;

  public Tail(int bytes) {
    this.most = bytes;
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
    kept.write(bytes, offset, length);
    isCut |= kept.size() > most;
    kept.skip(Math.max(0, kept.size() - most));
  }

  /** Starts with an ellipsis if anything is left out. */
  public synchronized String text() {
    return (isCut ? "…" : "") + kept.clone().readUtf8().strip();
  }
}
