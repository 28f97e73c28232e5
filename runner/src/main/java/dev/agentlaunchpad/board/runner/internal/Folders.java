package dev.agentlaunchpad.board.runner.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

/** The runner's own folders and small files, which another process may change at any moment. */
public final class Folders {
  private Folders() {}

  /** Follows no link. */
  public static void delete(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      // Some tools make their folders read-only.
      path.toFile().setWritable(true);
      for (Path entry : list(path)) {
        delete(entry);
      }
    }
    Files.deleteIfExists(path);
  }

  /** Makes a folder if need be, and closes it to other users. */
  public static Path createPrivate(Path folder) throws IOException {
    return Files.setPosixFilePermissions(
        Files.createDirectories(folder), PosixFilePermissions.fromString("rwx------"));
  }

  /** What is in it, by name; nothing if it does not exist. */
  public static List<Path> list(Path folder) {
    String[] names = folder.toFile().list();
    return names == null ? List.of() : Stream.of(names).sorted().map(folder::resolve).toList();
  }

  /** What is in it, by the time of its last change. */
  public static List<Path> newestFirst(Path folder) {
    // The times are read once, since a sort fails if they change under it.
    return list(folder).stream()
        .map(entry -> Map.entry(entry, -entry.toFile().lastModified()))
        .sorted(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Without the space around it; empty if there is no such file. */
  public static String text(Path file) throws IOException {
    try {
      return Files.isRegularFile(file) ? new String(Files.readAllBytes(file), UTF_8).strip() : "";
    } catch (NoSuchFileException e) {
      return "";
    }
  }

  public static Properties properties(Path file) throws IOException {
    Properties properties = new Properties();
    properties.load(new StringReader(text(file)));
    return properties;
  }

  /** Nobody sees a part of the text, even if the writer is killed. */
  public static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Path whole = file.resolveSibling(file.getFileName() + "." + ProcessHandle.current().pid());
    Files.move(Files.writeString(whole, text), file, StandardCopyOption.ATOMIC_MOVE);
  }

  public static void write(Path file, Properties properties) throws IOException {
    StringWriter text = new StringWriter();
    properties.store(text, null);
    // The comment keeps a space at the end of the last value from being stripped.
    write(file, text + "#");
  }
}
