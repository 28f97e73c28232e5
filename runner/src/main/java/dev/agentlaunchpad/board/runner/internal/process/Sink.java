package dev.agentlaunchpad.board.runner.internal.process;

import java.io.IOException;
import java.io.OutputStream;

/** A stream that takes a program's output in chunks. */
public abstract class Sink extends OutputStream {
  @Override
  public abstract void write(byte[] bytes, int offset, int length) throws IOException;

  @Override
  public final void write(int b) throws IOException {
    write(new byte[] {(byte) b}, 0, 1);
  }
}
