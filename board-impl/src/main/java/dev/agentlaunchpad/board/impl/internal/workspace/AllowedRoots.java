package dev.agentlaunchpad.board.impl.internal.workspace;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.impl.internal.git.GitFolders;
import dev.agentlaunchpad.board.impl.internal.json.IoFailures;
import dev.agentlaunchpad.board.impl.internal.ledger.BoardSettings;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/**
 * The folders under which repositories and artifacts have to lie, symbolic links resolved. Unless
 * the operator names them, they are the project folder and the linked worktrees of its
 * repositories, among which a runner's workspaces count.
 */
final class AllowedRoots {
  private final BoardSettings settings;

  @Inject
  AllowedRoots(BoardSettings settings) {
    this.settings = settings;
  }

  Path project() {
    return real(settings.projectFolder());
  }

  /**
   * The real path, which need not exist, if it lies under a root of the operator's and under one of
   * the caller's. So a caller can narrow the roots and never widen them.
   *
   * @param repository that of the task concerned, whose git folder may lie outside the project
   */
  Path admit(Path base, String path, @Nullable String repository, List<String> narrowing) {
    Path real = real(resolve(base, path));
    if (!settings.allowedRoots().isEmpty()) {
      check(
          real,
          path,
          settings.allowedRoots(),
          "An operator can add a folder with --allow-root, or in Java with Builder.allowRoot.");
    } else if (!real.startsWith(project()) && !isInLinkedWorktree(real, repository)) {
      throw refusal(
          path,
          List.of(settings.projectFolder()),
          "Nor is it in one of their linked git worktrees. An operator can name other roots with --allow-root, or in Java with Builder.allowRoot.");
    }
    if (!narrowing.isEmpty()) {
      check(
          real,
          path,
          narrowing.stream().map(root -> resolve(project(), root)).toList(),
          "They were narrowed by allowed_roots.");
    }
    return real;
  }

  /** Each folder above counts, since a worktree may hold submodules and other repositories. */
  private boolean isInLinkedWorktree(Path real, @Nullable String repository) {
    for (Path folder = real; folder != null; folder = folder.getParent()) {
      if (GitFolders.at(folder)
          .linkedTo()
          .filter(common -> belongsToProject(common, repository))
          .isPresent()) {
        return true;
      }
    }
    return false;
  }

  /** Whether a git folder lies in the project, or is that of the project or of this repository. */
  private boolean belongsToProject(Path common, @Nullable String repository) {
    Path project = project();
    if (common.startsWith(project)
        || GitFolders.holding(project)
            .filter(tree -> real(tree.common()).equals(common))
            .isPresent()) {
      return true;
    }
    return repository != null
        && GitFolders.holding(real(resolve(project, repository)))
            .filter(tree -> tree.top().startsWith(project))
            .flatMap(GitFolders::linkedTo)
            .filter(common::equals)
            .isPresent();
  }

  private static void check(Path real, String given, List<Path> roots, String advice) {
    if (roots.stream().noneMatch(root -> real.startsWith(real(root)))) {
      throw refusal(given, roots, advice);
    }
  }

  private static BoardException refusal(String given, List<Path> roots, String advice) {
    return new BoardException(
        ErrorCode.PATH_NOT_ALLOWED,
        "\"" + given + "\" does not lie under the allowed roots " + roots + ". " + advice);
  }

  private static Path resolve(Path base, String path) {
    try {
      return base.resolve(path);
    } catch (InvalidPathException e) {
      throw Checks.invalid(
          "\"" + Wire.clip(path, 200) + "\" is not a path: " + e.getReason() + ".");
    }
  }

  /** Resolves as much of the path as exists, so that a refusal does not tell what does. */
  private static Path real(Path path) {
    Path absolute = path.toAbsolutePath();
    for (Path known = absolute; known != null; known = known.getParent()) {
      if (!Files.exists(known)) {
        continue;
      }
      try {
        Path real = known.toRealPath();
        if (known.equals(absolute)) {
          return real;
        }
        Path rest = absolute.subpath(known.getNameCount(), absolute.getNameCount());
        // Past a missing folder, ".." could lead back to a link that is then not resolved.
        return rest.normalize().equals(rest)
            ? real.resolve(rest)
            : real(real.resolve(rest).normalize());
      } catch (IOException e) {
        throw Checks.invalid("Cannot resolve " + path + ": " + IoFailures.cause(e) + ".");
      }
    }
    return absolute.normalize();
  }
}
