package dev.agentlaunchpad.board.runner.internal.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.agentlaunchpad.board.runner.internal.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A locked folder in whose name one program runs at a time, whatever became of its last holder. */
public final class Slot implements AutoCloseable {
  private static final Duration GIT_PATIENCE = Duration.ofMinutes(1);

  private final Path folder;
  private final LockFile lock;
  private final Guard guard = new Guard();
  private @Nullable CommandShell shell;

  private Slot(Path folder, LockFile lock) {
    this.folder = folder;
    this.lock = lock;
  }

  /** Null if someone has it. */
  public static @Nullable Slot tryTake(Path folder) throws IOException {
    LockFile lock = LockFile.tryLock(folder, "lock");
    return lock == null ? null : new Slot(folder.toRealPath(), lock);
  }

  /** Takes the first free one of a kind in this folder, such as {@code job-2}. */
  public static Slot takeFree(Path folder, String kind) throws IOException {
    Slot slot = null;
    for (int number = 1; slot == null; number++) {
      slot = tryTake(folder.resolve(kind + "-" + number));
    }
    return slot;
  }

  public Path folder() {
    return folder;
  }

  /** The shell for its git commands, started with these variables if it is not running. */
  public CommandShell shell(Map<String, String> variables) throws IOException {
    if (shell == null || !shell.isAlive()) {
      shell = new CommandShell(variables, gitMark());
    }
    return shell;
  }

  /** The variable that marks this slot's git commands. */
  public String gitMark() {
    return "TASKBOARD_SLOT_" + Names.digest(16, folder.toString());
  }

  /** Stops the last holder's program. Its git gets time to finish, so that nothing is half done. */
  public void stopLeftovers() throws IOException, InterruptedException {
    if (Files.exists(record())) {
      Optional<ProcessFamily> program =
          ProcessFamily.described(Files.readString(record(), ISO_8859_1));
      if (program.isPresent()) {
        program.get().stop();
      }
      Files.delete(record());
    }
    ProcessFamily git = ProcessFamily.ofAbandonedShell(gitMark());
    if (!git.awaitEnd(GIT_PATIENCE, process -> {})) {
      git.stop();
    }
  }

  void started(ProcessFamily program) throws IOException {
    String description = program.describe();
    Files.writeString(record(), description);
    guard.watch(description);
  }

  void ended() throws IOException {
    guard.watch("");
    Files.deleteIfExists(record());
  }

  private Path record() {
    return folder.resolve("program");
  }

  @Override
  public void close() throws IOException {
    try (lock;
        CommandShell unused = shell) {
      guard.close();
    }
  }
}
