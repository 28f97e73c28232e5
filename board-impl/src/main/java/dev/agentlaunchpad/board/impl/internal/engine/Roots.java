package dev.agentlaunchpad.board.impl.internal.engine;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.impl.internal.json.IoFailures;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import javax.inject.Inject;

/** The folders under which repositories and artifacts have to lie, symbolic links resolved. */
final class Roots {
  private final Settings settings;

  @Inject
  Roots(Settings settings) {
    this.settings = settings;
  }

  Path project() {
    return real(settings.projectFolder());
  }

  /**
   * The real path, which need not exist, if it lies under a root of the operator's and under one of
   * the caller's. So a caller can narrow the roots and never widen them.
   */
  Path admit(Path base, String path, List<String> narrowing) {
    Path real = real(resolve(base, path));
    List<Path> roots =
        settings.allowedRoots().isEmpty()
            ? List.of(settings.projectFolder())
            : settings.allowedRoots();
    check(real, path, roots, "An operator can add a folder with --allow-root.");
    if (!narrowing.isEmpty()) {
      check(
          real,
          path,
          narrowing.stream().map(root -> resolve(project(), root)).toList(),
          "They were narrowed by allowed_roots.");
    }
    return real;
  }

  private static void check(Path real, String given, List<Path> roots, String advice) {
    if (roots.stream().noneMatch(root -> real.startsWith(real(root)))) {
      throw new BoardException(
          ErrorCode.PATH_NOT_ALLOWED,
          "\"" + given + "\" does not lie under the allowed roots " + roots + ". " + advice);
    }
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
