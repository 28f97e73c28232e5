package dev.agentlaunchpad.board.impl.internal.store;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.impl.internal.json.IoFailures;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Creating files beside a board's state with the right permissions, and making names durable. */
public final class StateFiles {
  /** What the stores append to a state file's name for their side files, as git's patterns. */
  public static final List<String> SUFFIXES =
      List.of(".lock", ".tmp", ".unfinished-*", "-wal", "-shm", "-journal");

  private static final Duration SHARING_PATIENCE = Duration.ofSeconds(5);

  private StateFiles() {}

  /** The path with links resolved, so that every name of a file shares one lock. */
  public static Path realPath(Path file) {
    Path path = file.toAbsolutePath();
    try {
      for (int links = 0; links < 40 && Files.isSymbolicLink(path); links++) {
        path = path.resolveSibling(Files.readSymbolicLink(path));
      }
      if (Files.isDirectory(path)) {
        throw new IOException("it is a folder");
      }
      return folder(path).toRealPath().resolve(path.getFileName());
    } catch (NoSuchFileException e) {
      throw failure("open", file, new IOException("its folder does not exist", e));
    } catch (IOException e) {
      throw failure("open", file, e);
    }
  }

  /** The path with the links among its folders resolved, if they can be. */
  public static Path realFolder(Path file) {
    Path path = file.toAbsolutePath();
    try {
      return folder(path).toRealPath().resolve(path.getFileName());
    } catch (IOException e) {
      return path;
    }
  }

  /** Whether this real path is the state file, or one that a store or a move puts beside it. */
  public static boolean belongsTo(Path stateFile, String path) {
    String own = stateFile.toString().replace('\\', '/');
    if (!path.replace('\\', '/').startsWith(own)) {
      return false;
    }
    String suffix =
        path.substring(own.length()).replaceFirst("^\\.db", "").replaceFirst("\\d+$", "*");
    return suffix.isEmpty() || SUFFIXES.contains(suffix);
  }

  public static Path sibling(Path file, String suffix) {
    return file.resolveSibling(file.getFileName() + suffix);
  }

  /**
   * Creates an empty file, unless it exists, as accessible as the state file. Before there is one,
   * that is to its owner alone, or also to the group if the folder is a group's to write.
   */
  public static void createBeside(Path file, Path stateFile) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    try {
      if (view == null) {
        retryingOnWindows(file, () -> Files.createFile(file));
        return;
      }
      Files.createFile(
          file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    } catch (FileAlreadyExistsException e) {
      return;
    }
    if (!file.equals(stateFile) && Files.exists(stateFile)) {
      copyAccess(Files.readAttributes(stateFile, PosixFileAttributes.class), view);
      return;
    }
    Set<PosixFilePermission> folder = Files.getPosixFilePermissions(folder(file));
    if (folder.contains(PosixFilePermission.GROUP_WRITE)
        && !folder.contains(PosixFilePermission.OTHERS_WRITE)) {
      view.setPermissions(PosixFilePermissions.fromString("rw-rw----"));
    }
  }

  private static void copyAccess(PosixFileAttributes from, PosixFileAttributeView to)
      throws IOException {
    Set<PosixFilePermission> permissions = new HashSet<>(from.permissions());
    permissions.add(PosixFilePermission.OWNER_WRITE);
    to.setPermissions(permissions);
    try {
      to.setGroup(from.group());
      to.setOwner(from.owner());
    } catch (FileSystemException ignored) {
      // Only root may give a file away, and only root would lock the owner out by not doing so.
    }
  }

  /**
   * A channel to sync a file with. A descriptor's own sync stops at the drive's cache on macOS, and
   * an interrupt would close a plain channel and so drop the file's locks.
   */
  static AsynchronousFileChannel openToSync(Path file) throws IOException {
    return retryingOnWindows(
        file, () -> AsynchronousFileChannel.open(file, StandardOpenOption.WRITE));
  }

  static void sync(Path file) throws IOException {
    try (AsynchronousFileChannel channel = openToSync(file)) {
      channel.force(true);
    }
  }

  /** Makes a rename in the file's folder durable. Windows cannot open a folder, and need not. */
  static void syncFolder(Path file) throws IOException {
    if (isPosix(file)) {
      try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(folder(file))) {
        channel.force(true);
      }
    }
  }

  interface Access<T> {
    T attempt() throws IOException;
  }

  /**
   * Windows refuses to replace a file that is open, and to open one that is being replaced. Other
   * processes and virus scanners let go soon, so there a refusal counts only if it lasts.
   */
  static <T> T retryingOnWindows(Path file, Access<T> access) throws IOException {
    if (isPosix(file)) {
      return access.attempt();
    }
    for (LockWait wait = new LockWait(SHARING_PATIENCE); ; ) {
      try {
        return access.attempt();
      } catch (NoSuchFileException | FileAlreadyExistsException e) {
        throw e;
      } catch (IOException e) {
        if (!wait.pause()) {
          throw e;
        }
      }
    }
  }

  static boolean isPosix(Path file) {
    return file.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  static BoardException failure(String verb, Path file, IOException e) {
    return new BoardException(
        ErrorCode.STORAGE_ERROR,
        "Cannot " + verb + " the state file " + file + ": " + IoFailures.cause(e) + ".",
        e);
  }

  private static Path folder(Path file) {
    return requireNonNull(file.getParent());
  }
}
