package dev.agentlaunchpad.board.runner.internal.log;

import dev.agentlaunchpad.board.Task;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.function.Consumer;
import okio.Buffer;
import org.jspecify.annotations.Nullable;

/** Reads a task's log line by line, also while it is written. */
public final class LogReader implements AutoCloseable {
  private final Path earlier;
  private final Path latest;
  private final Buffer pending = new Buffer();
  private @Nullable InputStream in;
  private @Nullable Object fileKey;

  public LogReader(Logs logs, Task task) throws IOException {
    this.earlier = logs.earlier(task);
    this.latest = logs.latest(task);
    if (Files.exists(earlier)) {
      pending.writeUtf8("=== What came before this may have been dropped, as logs are bounded.\n");
      open(earlier);
    }
  }

  /** Gives the whole lines that have come since the last call. */
  public void readNew(Consumer<String> lines) throws IOException {
    // Asked first: once the file has been replaced, all that it will ever hold is in it.
    boolean isReplaced =
        Files.exists(latest) && (in == null || !Objects.equals(fileKey, keyOf(latest)));
    if (in != null) {
      pending.readFrom(in);
    }
    if (isReplaced) {
      close();
      pending.readFrom(open(latest));
    }
    while (pending.indexOf((byte) '\n') >= 0) {
      lines.accept(pending.readUtf8LineStrict());
    }
  }

  private InputStream open(Path file) throws IOException {
    fileKey = keyOf(file);
    in = new FileInputStream(file.toFile());
    return in;
  }

  private static @Nullable Object keyOf(Path file) throws IOException {
    return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
  }

  @Override
  public void close() throws IOException {
    if (in != null) {
      in.close();
    }
  }
}
