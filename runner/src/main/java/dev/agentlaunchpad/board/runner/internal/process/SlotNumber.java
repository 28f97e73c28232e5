package dev.agentlaunchpad.board.runner.internal.process;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A small number that no other live program on this machine has, as for choosing a port. */
public record SlotNumber(int value, LockFile lock) implements AutoCloseable {
  public static SlotNumber take() throws IOException {
    Path folder = Path.of(System.getProperty("java.io.tmpdir"));
    for (int value = 1; ; value++) {
      String name = "taskboard-slot-" + value + ".lock";
      try {
        LockFile lock = LockFile.tryLock(folder, name);
        if (lock != null) {
          return new SlotNumber(value, lock);
        }
      } catch (IOException e) {
        // A file that is there and cannot be opened is another user's, and so is its number.
        if (!Files.exists(folder.resolve(name), NOFOLLOW_LINKS)) {
          throw e;
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
