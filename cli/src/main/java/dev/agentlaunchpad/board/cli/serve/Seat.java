package dev.agentlaunchpad.board.cli.serve;

import dev.agentlaunchpad.board.cli.settings.Location;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import okio.ByteString;

/**
 * A name that no other live server of the board has: its folder's, numbered from the second server
 * in that folder on. The name is held as a lock on one byte of a file that stays empty, so it is
 * free again the moment that its process ends, however that happens.
 */
final class Seat implements AutoCloseable {
  private static final int LONGEST_FOLDER_NAME = 24;

  private final FileChannel locks;
  private final String name;

  private Seat(FileChannel locks, String name) {
    this.locks = locks;
    this.name = name;
  }

  static Seat take(Location board, Path folder) throws IOException {
    Path state = board.stateFile();
    Path real = folder.toRealPath();
    if (state != null) {
      return take(Path.of(state.toRealPath() + ".seats"), nameOf(real, ""));
    }
    // The servers of a database share no file, so the name has to tell machines and users apart.
    Path home = Path.of(System.getProperty("user.home"));
    Path cache = Files.createDirectories(home.resolve(".cache/taskboard"));
    return take(
        cache.resolve("seats"), nameOf(real, InetAddress.getLocalHost().getHostName() + home));
  }

  private static Seat take(Path file, String first) throws IOException {
    FileChannel locks = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    try {
      for (int number = 1; ; number++) {
        String name = number == 1 ? first : first + "." + number;
        long position = digest(name).asByteBuffer().getInt() >>> 1;
        if (locks.tryLock(position, 1, /* shared= */ false) != null) {
          return new Seat(locks, name);
        }
      }
    } catch (IOException e) {
      locks.close();
      throw new IOException(
          "--agent auto cannot lock "
              + file
              + " ("
              + e.getMessage()
              + "); give each server a name with --agent.",
          e);
    }
  }

  private static String nameOf(Path folder, String machine) {
    String last = String.valueOf(folder.getFileName()).replaceAll("[^\\w-]+", "-");
    return last.substring(0, Math.min(last.length(), LONGEST_FOLDER_NAME))
        + "-"
        + digest(machine + folder).hex().substring(0, 6);
  }

  private static ByteString digest(String text) {
    return ByteString.encodeUtf8(text).sha256();
  }

  String name() {
    return name;
  }

  @Override
  public void close() throws IOException {
    locks.close();
  }
}
