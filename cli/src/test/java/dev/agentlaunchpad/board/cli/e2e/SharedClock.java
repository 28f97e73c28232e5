package dev.agentlaunchpad.board.cli.e2e;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * A machine's clock that a test can set: the monotonic time, which Linux gives all processes alike,
 * plus an offset in a mapped file.
 */
final class SharedClock extends Clock {
  private static final VarHandle OFFSET =
      MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

  private final ByteBuffer shared;

  SharedClock(Path file) throws IOException {
    try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
      shared = open.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, Long.BYTES);
    }
  }

  long offsetNanos() {
    return (long) OFFSET.getVolatile(shared, 0);
  }

  void setOffsetNanos(long offset) {
    OFFSET.setVolatile(shared, 0, offset);
  }

  @Override
  public Instant instant() {
    return Instant.EPOCH.plusNanos(offsetNanos() + System.nanoTime());
  }

  @Override
  public ZoneId getZone() {
    return ZoneOffset.UTC;
  }

  @Override
  public Clock withZone(ZoneId zone) {
    throw new UnsupportedOperationException();
  }
}
