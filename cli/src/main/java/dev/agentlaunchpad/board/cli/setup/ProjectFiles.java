package dev.agentlaunchpad.board.cli.setup;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Limits;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import org.jspecify.annotations.Nullable;

/** Makes additions to a project's files, each whole or not at all. */
final class ProjectFiles {
  private static final String BYTE_ORDER_MARK = Character.toString(0xfeff);
  private static final int MOST_BYTES = Limits.REQUEST_BYTES;

  enum Result {
    CREATED,
    UPDATED,
    UNCHANGED,
    LEFT_ALONE
  }

  /** What became of one file, and why if it was left alone. */
  record Edit(Path file, Addition addition, Result result, @Nullable String reason) {}

  private final Path project;

  ProjectFiles(Path project) throws IOException {
    this.project = project.toRealPath();
  }

  Edit add(Path file, Addition addition) {
    try {
      return new Edit(file, addition, apply(target(file), addition), null);
    } catch (Addition.Unsafe e) {
      return new Edit(file, addition, Result.LEFT_ALONE, e.getMessage());
    } catch (CharacterCodingException e) {
      return new Edit(file, addition, Result.LEFT_ALONE, "it is not UTF-8");
    } catch (IOException e) {
      return new Edit(
          file, addition, Result.LEFT_ALONE, "it cannot be read or written (" + e + ")");
    }
  }

  /** Adds to a file, and gives it a second name in the same folder. */
  Edit link(Path name, Path file, Addition addition) {
    Edit edit = add(file, addition);
    if (edit.reason() != null) {
      return edit;
    }
    try {
      Files.createSymbolicLink(name, file.getFileName());
      return new Edit(name, addition, Result.CREATED, null);
    } catch (IOException e) {
      return new Edit(
          name,
          addition,
          Result.LEFT_ALONE,
          "it cannot be made a link to " + file.getFileName() + " (" + e + ")");
    }
  }

  /** Follows links, as from CLAUDE.md to AGENTS.md, but not to files that other projects share. */
  private Path target(Path file) throws IOException, Addition.Unsafe {
    Path existing = file;
    while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
      existing = requireNonNull(existing.getParent());
    }
    Path real = existing.toRealPath().resolve(existing.relativize(file));
    if (!real.startsWith(project)) {
      throw new Addition.Unsafe("it is linked to a place outside the project");
    }
    return real;
  }

  private static Result apply(Path file, Addition addition) throws IOException, Addition.Unsafe {
    if (!Files.exists(file)) {
      String content = addition.applyTo("");
      Files.createDirectories(file.getParent());
      Files.writeString(file, content, StandardOpenOption.CREATE_NEW);
      return Result.CREATED;
    }
    if (!Files.isRegularFile(file) || Files.size(file) > MOST_BYTES) {
      throw new Addition.Unsafe("it is not a file of at most 16 MiB");
    }
    String saved = Files.readString(file);
    String mark = saved.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
    String content = saved.substring(mark.length()).replace("\r\n", "\n");
    String edited = addition.applyTo(content);
    if (edited.equals(content)) {
      return Result.UNCHANGED;
    }
    if (!Files.isWritable(file)) {
      throw new Addition.Unsafe("it is read-only");
    }
    replace(file, mark + (saved.contains("\r\n") ? edited.replace("\n", "\r\n") : edited));
    return Result.UPDATED;
  }

  private static void replace(Path file, String content) throws IOException {
    Path draft = Files.createTempFile(file.getParent(), ".taskboard-", ".tmp");
    try {
      Files.writeString(draft, content, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
      PosixFileAttributeView modes = Files.getFileAttributeView(file, PosixFileAttributeView.class);
      if (modes != null) {
        Files.setPosixFilePermissions(draft, modes.readAttributes().permissions());
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
