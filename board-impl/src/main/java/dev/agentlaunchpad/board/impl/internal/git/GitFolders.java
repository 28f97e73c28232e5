package dev.agentlaunchpad.board.impl.internal.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A work tree and its git folders, found by their entries on disk, which is far quicker than
 * running git.
 *
 * @param own the git folder of this work tree
 * @param common the one that all work trees of the repository share
 */
public record GitFolders(Path top, Path own, Path common) {
  /** A board's folder. It passes for a repository so that git spares it, but is no work tree. */
  public static final String BOARD_FOLDER = ".taskboard";

  private static final int LONGEST_POINTER = 8192;

  /** The work tree that holds this folder. */
  public static Optional<GitFolders> holding(Path folder) {
    for (Path top = folder; top != null; top = top.getParent()) {
      if (Files.exists(top.resolve(".git")) && !top.endsWith(BOARD_FOLDER)) {
        return Optional.of(at(top));
      }
    }
    return Optional.empty();
  }

  /** The folders that this one would have as the top of a work tree. */
  public static GitFolders at(Path top) {
    Path entry = top.resolve(".git");
    Path pointed = follow(entry, "gitdir:");
    Path own = pointed == null ? entry : pointed;
    // A submodule has no commondir, and a pruned worktree no git folder: neither is linked.
    Path common = follow(own.resolve("commondir"), "");
    return new GitFolders(top, own, common == null ? own : common);
  }

  /** The main work tree, which may be this one. A bare repository stands in for one. */
  public Path main() {
    Path shared = workspaceOf().orElse(common);
    if (own.equals(shared)) {
      return top;
    }
    return shared.endsWith(".git") ? requireNonNull(shared.getParent()) : shared;
  }

  /**
   * The common git folder of the repository whose linked worktree or {@linkplain #workspaceOf
   * workspace} this is. The repository has to name it too, since any folder can name any
   * repository.
   */
  public Optional<Path> linkedTo() {
    return common.resolve("worktrees").equals(own.getParent()) && isNamedBy(own)
        ? Optional.of(common)
        : workspaceOf();
  }

  /**
   * The common git folder of the project whose runner has this as a workspace. A workspace is a
   * repository of its own. It names a slot in the project's git folder, and the slot names it.
   */
  public Optional<Path> workspaceOf() {
    Path slot = follow(own.resolve("taskboard-slot"), "");
    Path slots = slot == null ? null : slot.getParent();
    return slot != null && slots != null && slots.endsWith("taskboard/slots") && isNamedBy(slot)
        ? Optional.of(slots.resolve("../..").normalize())
        : Optional.empty();
  }

  /** The tops of the main work tree and of every linked one that is still there. */
  public List<Path> allTops() {
    List<Path> tops = new ArrayList<>(List.of(main()));
    try (DirectoryStream<Path> linked = Files.newDirectoryStream(common.resolve("worktrees"))) {
      for (Path folder : linked) {
        Optional.ofNullable(registeredTop(folder)).ifPresent(tops::add);
      }
    } catch (IOException | DirectoryIteratorException e) {
      // A repository without linked worktrees has no such folder.
    }
    return tops;
  }

  private boolean isNamedBy(Path gitFolder) {
    Path registered = registeredTop(gitFolder);
    try {
      return registered != null && Files.isSameFile(top, registered);
    } catch (IOException e) {
      return false;
    }
  }

  private static @Nullable Path registeredTop(Path gitFolder) {
    Path entry = follow(gitFolder.resolve("gitdir"), "");
    return entry == null ? null : entry.getParent();
  }

  /** The real path that a file names after this prefix; null if it leads nowhere. */
  private static @Nullable Path follow(Path file, String prefix) {
    if (!Files.isRegularFile(file)) {
      return null;
    }
    try (InputStream in = Files.newInputStream(file)) {
      String text = new String(in.readNBytes(LONGEST_POINTER), UTF_8);
      return text.startsWith(prefix)
          ? file.resolveSibling(text.substring(prefix.length()).strip()).toRealPath()
          : null;
    } catch (IOException | InvalidPathException e) {
      return null;
    }
  }
}
