package dev.agentlaunchpad.board.runner.internal.process;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A lock among the processes of this machine, which ends with its holder. Its file stays. */
public final class LockFile implements AutoCloseable {
  /** Closing any descriptor of a file drops the process's lock, so a held one is never opened. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path path;
  private final FileChannel file;

  private LockFile(Path path, FileChannel file) {
    this.path = path;
    this.file = file;
  }

  /** Null if it is held, in this process or another. */
  public static @Nullable LockFile tryLock(Path folder, String name) throws IOException {
    Path path = Files.createDirectories(folder).toRealPath().resolve(name);
    if (!HELD.add(path)) {
      return null;
    }
    LockFile lock;
    try {
      lock =
          new LockFile(
              path,
              FileChannel.open(
                  path, StandardOpenOption.CREATE, StandardOpenOption.WRITE, NOFOLLOW_LINKS));
    } catch (IOException e) {
      HELD.remove(path);
      throw e;
    }
    boolean taken = false;
    try {
      taken = lock.file.tryLock() != null;
      return taken ? lock : null;
    } finally {
      if (!taken) {
        lock.close();
      }
    }
  }

  public static LockFile await(Path folder, String name) throws IOException, InterruptedException {
    LockFile lock;
    while ((lock = tryLock(folder, name)) == null) {
      Thread.sleep(20);
    }
    return lock;
  }

  @Override
  public void close() throws IOException {
    try {
      file.close();
    } finally {
      HELD.remove(path);
    }
  }
}
