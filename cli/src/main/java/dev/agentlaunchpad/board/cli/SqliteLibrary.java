package dev.agentlaunchpad.board.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.sqlite.util.LibraryLoaderUtil;

/** SQLite's native library, which its driver unpacks at each start unless it is told of a copy. */
final class SqliteLibrary {
  private SqliteLibrary() {}

  /** Copies it into a new folder, if the jar has one for this platform. */
  static boolean unpackInto(Path folder) throws IOException {
    String name = LibraryLoaderUtil.getNativeLibName();
    Files.createDirectory(folder);
    try (InputStream library =
        LibraryLoaderUtil.class.getResourceAsStream(
            LibraryLoaderUtil.getNativeLibResourcePath() + "/" + name)) {
      if (library == null) {
        return false;
      }
      Files.write(
          folder.resolve(name),
          library.readAllBytes(),
          StandardOpenOption.CREATE_NEW,
          StandardOpenOption.SYNC);
      return true;
    }
  }
}
