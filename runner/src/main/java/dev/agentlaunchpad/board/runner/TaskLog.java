package dev.agentlaunchpad.board.runner;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.log.Logs;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Clock;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import okio.Buffer;
import org.jspecify.annotations.Nullable;

/** Reads what programs have printed on a task, line by line and also while it is written. */
public final class TaskLog implements AutoCloseable {
  private final Path earlier;
  private final Path latest;
  private final Buffer pending = new Buffer();
  private @Nullable InputStream in;
  private @Nullable Object fileKey;

  private TaskLog(Logs logs, Task task) throws IOException {
    this.earlier = logs.earlier(task);
    this.latest = logs.latest(task);
    if (Files.exists(earlier)) {
      pending.writeUtf8("=== What came before this may have been dropped, as logs are bounded.\n");
      open(earlier);
    }
  }

  /** The task's log in the repository that holds this folder; empty if there is no repository. */
  public static Optional<TaskLog> open(Task task, Path folder, Map<String, String> environment)
      throws IOException {
    try {
      Logs logs = new Logs(Repository.find(folder, environment), Clock.systemUTC());
      return Optional.of(new TaskLog(logs, task));
    } catch (BoardException e) {
      return Optional.empty();
    }
  }

  /** Whether any program has run on the task in this repository. */
  public boolean exists() {
    return Files.exists(latest);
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
