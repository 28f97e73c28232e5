package dev.agentlaunchpad.board.runner.internal.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.PlainText;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.Folders;
import dev.agentlaunchpad.board.runner.internal.Names;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.process.Sink;
import dev.agentlaunchpad.board.runner.internal.process.Tail;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.util.concurrent.atomic.AtomicLong;
import javax.inject.Inject;
import javax.inject.Singleton;

/**
 * The output of every program that has run on a task, in a raw and a readable file for each task. A
 * full file takes the place of the one before it, and the oldest tasks' files make room for the
 * newest.
 */
@Singleton
public final class Logs {
  private static final int TAIL_BYTES = 2000;
  private static final long FILE_BYTES = 8 << 20;
  private static final long FOLDER_BYTES = 512 << 20;

  private final Repository repository;
  private final Path folder;
  private final Clock clock;

  /** Starts full, so that each run prunes once. */
  private final AtomicLong writtenSincePruning = new AtomicLong(FILE_BYTES);

  @Inject
  public Logs(Repository repository, Clock clock) {
    this.clock = clock;
    this.repository = repository;
    this.folder = folderOf(repository);
  }

  /** The file that takes all output now. It may not exist. */
  public static Path raw(Repository repository, Task task) {
    return folderOf(repository).resolve(Names.of(task, "log") + ".log");
  }

  /** The same with an agent's words and actions in the place of its stream. */
  public static Path readable(Repository repository, Task task) {
    return folderOf(repository).resolve(Names.of(task, "log") + ".txt");
  }

  /** The file that was full before this one. It may not exist. */
  public static Path earlier(Path latest) {
    return latest.resolveSibling(latest.getFileName() + ".1");
  }

  private static Path folderOf(Repository repository) {
    return repository.runnerFolder().resolve("logs");
  }

  public Log open(Task task, String heading) throws IOException {
    Folders.createPrivate(folder);
    copyRawIfAlone(raw(repository, task), readable(repository, task));
    Log log = new Log(task);
    log.heading(heading);
    return log;
  }

  /** Release 1.1 kept the raw log alone, and a new readable one would hide what that holds. */
  private static synchronized void copyRawIfAlone(Path raw, Path readable) throws IOException {
    if (Files.exists(raw) && !Files.exists(readable)) {
      if (Files.exists(earlier(raw))) {
        Files.copy(earlier(raw), earlier(readable), StandardCopyOption.REPLACE_EXISTING);
      }
      Files.copy(raw, readable, StandardCopyOption.REPLACE_EXISTING);
    }
  }

  private void prune() throws IOException {
    long total = 0;
    for (Path file : Folders.newestFirst(folder)) {
      total += file.toFile().length();
      if (total > FOLDER_BYTES) {
        Files.deleteIfExists(file);
      }
    }
  }

  /** One task's log, open for appending. What is written to it is both raw and readable. */
  public final class Log extends Sink {
    private final LogFile raw;
    private final LogFile readable;
    private Tail sinceHeading = new Tail(TAIL_BYTES);

    private Log(Task task) throws IOException {
      // A reader that finds the raw file alone takes it for release 1.1's.
      this.readable = new LogFile(Logs.readable(repository, task));
      this.raw = new LogFile(Logs.raw(repository, task));
    }

    /** Takes an agent's stream. */
    public OutputStream raw() {
      return raw;
    }

    /** Takes what that stream means. */
    public OutputStream readable() {
      return readable;
    }

    public synchronized void heading(String text) throws IOException {
      raw.endLine();
      readable.endLine();
      write(("=== " + Wire.time(clock.instant()) + " " + text + "\n").getBytes(UTF_8));
      sinceHeading = new Tail(TAIL_BYTES);
    }

    /** The end of what was written under the last heading. */
    public synchronized String tail() {
      return PlainText.of(sinceHeading.text());
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
      sinceHeading.write(bytes, offset, length);
      readable.write(bytes, offset, length);
      raw.write(bytes, offset, length);
    }

    @Override
    public void close() throws IOException {
      try (raw) {
        readable.close();
      }
    }
  }

  private final class LogFile extends Sink {
    private final Path file;
    private OutputStream out;
    private long size;
    private boolean endsInLineBreak = true;

    private LogFile(Path file) throws IOException {
      this.file = file;
      this.out = append();
      this.size = Files.size(file);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
      if (size >= FILE_BYTES) {
        out.close();
        Files.move(file, earlier(file), StandardCopyOption.REPLACE_EXISTING);
        out = append();
        size = 0;
      }
      out.write(bytes, offset, length);
      size += length;
      endsInLineBreak = length == 0 ? endsInLineBreak : bytes[offset + length - 1] == '\n';
      if (writtenSincePruning.addAndGet(length) >= FILE_BYTES) {
        writtenSincePruning.set(0);
        prune();
      }
    }

    @Override
    public synchronized void close() throws IOException {
      try (OutputStream unused = out) {
        endLine();
      }
    }

    private OutputStream append() throws IOException {
      OutputStream stream = new FileOutputStream(file.toFile(), /* append= */ true);
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
      return stream;
    }

    private synchronized void endLine() throws IOException {
      if (!endsInLineBreak) {
        out.write('\n');
        endsInLineBreak = true;
      }
    }
  }
}
