package dev.agentlaunchpad.board.runner.internal.process;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A lock among the processes of this machine, which ends with its holder. Its file stays. */
public final class LockFile implements AutoCloseable {
  /** Closing any descriptor of a file drops the process's lock, so a held one is never opened. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path path;
  private final RandomAccessFile file;

  private LockFile(Path path, RandomAccessFile file) {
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
      lock = new LockFile(path, new RandomAccessFile(path.toFile(), "rw"));
    } catch (IOException e) {
      HELD.remove(path);
      throw e;
    }
    boolean taken = false;
    try {
      taken = lock.file.getChannel().tryLock() != null;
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
