package dev.agentlaunchpad.board.cli.settings;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;

/** Finds git work trees by their {@code .git} entries, which is far quicker than running git. */
public final class GitFolders {
  private static final String POINTER = "gitdir:";

  private GitFolders() {}

  /** The top of the work tree that holds this folder. */
  public static Optional<Path> top(Path folder) {
    for (Path candidate = folder; candidate != null; candidate = candidate.getParent()) {
      if (Files.exists(candidate.resolve(".git"))) {
        return Optional.of(candidate);
      }
    }
    return Optional.empty();
  }

  /** The main work tree for this one, which may be itself. A bare repository stands in for one. */
  static Path main(Path top) {
    Path entry = top.resolve(".git");
    if (!Files.isRegularFile(entry)) {
      return top;
    }
    try {
      String pointer = Files.readString(entry).strip();
      if (!pointer.startsWith(POINTER)) {
        return top;
      }
      Path own = top.resolve(pointer.substring(POINTER.length()).strip());
      Path common = own.resolve(Files.readString(own.resolve("commondir")).strip()).toRealPath();
      return common.endsWith(".git") ? requireNonNull(common.getParent()) : common;
    } catch (IOException | InvalidPathException e) {
      // A submodule has no commondir, and a pruned worktree no git folder: neither is linked.
      return top;
    }
  }
}
