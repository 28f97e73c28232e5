package dev.agentlaunchpad.board.impl.internal.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Enough of a file's attributes to tell that it changed without opening it. */
public final class FileStamp {
  public static final FileStamp MISSING = new FileStamp(-1, 0, null);

  private final long size;
  private final long modifiedNanos;
  private final @Nullable Object identity;

  private FileStamp(long size, long modifiedNanos, @Nullable Object identity) {
    this.size = size;
    this.modifiedNanos = modifiedNanos;
    this.identity = identity;
  }

  public static FileStamp of(Path file) throws IOException {
    try {
      BasicFileAttributes attributes =
          StateFiles.retryingOnWindows(
              file, () -> Files.readAttributes(file, BasicFileAttributes.class));
      return new FileStamp(
          attributes.size(),
          attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS),
          attributes.fileKey());
    } catch (NoSuchFileException e) {
      return MISSING;
    }
  }

  /** As {@link #of}, where a file that cannot be looked at is as good as none. */
  public static FileStamp orMissing(Path file) {
    try {
      return of(file);
    } catch (IOException e) {
      return MISSING;
    }
  }

  /** The size in bytes; negative for a missing file. */
  long size() {
    return size;
  }

  public boolean isMissing() {
    return size < 0;
  }

  /** Whether both are of one file, whatever was written to it in between. */
  public boolean isSameFile(FileStamp other) {
    return !isMissing() && !other.isMissing() && Objects.equals(identity, other.identity);
  }

  /** Whether a further write could still get the same time, which moves in coarse ticks. */
  public boolean isFresh() {
    return Math.abs(System.currentTimeMillis() - modifiedNanos / 1_000_000) < 20;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FileStamp that
        && size == that.size
        && modifiedNanos == that.modifiedNanos
        && Objects.equals(identity, that.identity);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(size ^ modifiedNanos);
  }
}
