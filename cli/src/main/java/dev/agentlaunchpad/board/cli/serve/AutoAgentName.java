package dev.agentlaunchpad.board.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.cli.settings.BoardLocation;
import dev.agentlaunchpad.board.cli.syntax.Environment;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import java.util.function.Consumer;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * A name that no other live server of the board has: its folder's, numbered from the second server
 * in that folder on. The name is held as a lock on one byte of a file in the user's cache, so it is
 * free again the moment that its process ends. That file holds a random id, which goes into every
 * name, to tell this user's servers from those of other users and machines.
 */
final class AutoAgentName implements AutoCloseable {
  private static final int LONGEST_FOLDER_NAME = 24;
  private static final int ID_BYTES = 36;

  private final @Nullable FileChannel locks;
  private final String name;

  private AutoAgentName(@Nullable FileChannel locks, String name) {
    this.locks = locks;
    this.name = name;
  }

  static AutoAgentName take(BoardLocation board, Environment environment, Consumer<String> warnings)
      throws IOException {
    Path folder = environment.folder();
    Path file = cache(environment).resolve("taskboard/seats");
    FileChannel locks = null;
    try {
      Files.createDirectories(file.getParent());
      locks =
          FileChannel.open(
              file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
      String first = nameOf(folder, id(locks) + board);
      for (int number = 1; ; number++) {
        String name = number == 1 ? first : first + "." + number;
        long position = ID_BYTES + (long) (digest(name).asByteBuffer().getInt() >>> 2);
        if (locks.tryLock(position, 1, /* shared= */ false) != null) {
          return new AutoAgentName(locks, name);
        }
      }
    } catch (IOException e) {
      warnings.accept(
          file + " cannot be locked, so after a restart --agent auto gives other names.");
      return new AutoAgentName(locks, nameOf(folder, UUID.randomUUID().toString()));
    }
  }

  private static Path cache(Environment environment) {
    String cache = environment.variable("XDG_CACHE_HOME");
    String home = requireNonNullElse(environment.variable("HOME"), System.getProperty("user.home"));
    return cache != null ? Path.of(cache) : Path.of(home, ".cache");
  }

  private static String id(FileChannel file) throws IOException {
    try (FileLock unused = file.lock(0, ID_BYTES, /* shared= */ false)) {
      if (file.size() < ID_BYTES) {
        file.write(UTF_8.encode(UUID.randomUUID().toString()), 0);
      }
      ByteBuffer id = ByteBuffer.allocate(ID_BYTES);
      file.read(id, 0);
      return new String(id.array(), UTF_8);
    }
  }

  private static String nameOf(Path folder, String distinction) {
    String last = String.valueOf(folder.getFileName()).replaceAll("[^\\w-]+", "-");
    return last.substring(0, Math.min(last.length(), LONGEST_FOLDER_NAME))
        + "-"
        + digest(distinction + folder).hex().substring(0, 6);
  }

  private static ByteString digest(String text) {
    return ByteString.encodeUtf8(text).sha256();
  }

  String name() {
    return name;
  }

  @Override
  public void close() throws IOException {
    if (locks != null) {
      locks.close();
    }
  }
}
