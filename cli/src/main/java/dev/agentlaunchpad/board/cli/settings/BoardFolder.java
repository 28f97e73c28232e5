package dev.agentlaunchpad.board.cli.settings;

import dev.agentlaunchpad.board.impl.internal.git.GitFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A {@code .taskboard} folder: the state, and a tasks file if someone has put one there. */
public record BoardFolder(Path path) {
  private static final String NAME = GitFolders.BOARD_FOLDER;

  /** The nearest one upward. From a linked worktree, the main work tree is searched first. */
  static Optional<BoardFolder> find(Path start) {
    Optional<BoardFolder> shared =
        GitFolders.holding(start)
            .flatMap(tree -> upward(tree.main().resolve(tree.top().relativize(start))));
    return shared.isPresent() ? shared : upward(start);
  }

  /** Makes one, if need be, where every worktree of this folder's repository will find it. */
  public static BoardFolder create(Path start) throws IOException {
    Path project = GitFolders.holding(start).map(GitFolders::main).orElse(start);
    return new BoardFolder(Files.createDirectories(project.resolve(NAME)));
  }

  /** The one whose state or tasks file this is. */
  static Optional<BoardFolder> owning(Path file) {
    Path parent = file.getParent();
    if (parent == null || !parent.endsWith(NAME)) {
      return Optional.empty();
    }
    BoardFolder folder = new BoardFolder(parent);
    boolean owns =
        file.equals(folder.stateFile())
            || (file.equals(folder.tasksFile()) && Files.exists(folder.stateFile()));
    return owns ? Optional.of(folder) : Optional.empty();
  }

  private static Optional<BoardFolder> upward(Path start) {
    for (Path folder = start; folder != null; folder = folder.getParent()) {
      if (Files.isDirectory(folder.resolve(NAME))) {
        return Optional.of(new BoardFolder(folder.resolve(NAME)));
      }
    }
    return Optional.empty();
  }

  public Location location() {
    Path tasks = Files.exists(tasksFile()) ? tasksFile() : null;
    return new Location(tasks, stateFile().toString(), path.getParent());
  }

  Path stateFile() {
    return path.resolve("state.json");
  }

  private Path tasksFile() {
    return path.resolve("tasks.json");
  }
}
