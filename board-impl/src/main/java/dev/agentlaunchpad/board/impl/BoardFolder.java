package dev.agentlaunchpad.board.impl;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.impl.internal.git.GitFolders;
import dev.agentlaunchpad.board.impl.internal.git.GitProgram;
import dev.agentlaunchpad.board.impl.internal.git.GitProtection;
import dev.agentlaunchpad.board.impl.internal.git.SplitBoards;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * A project's {@code .taskboard} folder, found as the {@code taskboard} command finds it. It holds
 * the state, and a tasks file if someone has put one there.
 *
 * <pre>{@code
 * Board board = BoardFolder.find(Path.of("")).orElseThrow().builder().open();
 * }</pre>
 */
public final class BoardFolder {
  private static final String NAME = GitFolders.BOARD_FOLDER;

  private final Path path;

  private BoardFolder(Path path) {
    this.path = path;
  }

  /** The nearest one upward. From a linked git worktree, the main work tree is searched first. */
  public static Optional<BoardFolder> find(Path start) {
    Path from = start.toAbsolutePath();
    return GitFolders.holding(from)
        .flatMap(tree -> upward(tree.main().resolve(tree.top().relativize(from))))
        .or(() -> upward(from));
  }

  /**
   * Makes one, if need be, where every worktree of this folder's repository will find it. Open its
   * board with {@link Boards.Builder#createIfMissing}, and {@link #protect} it.
   */
  public static BoardFolder create(Path start) throws IOException {
    Path from = start.toAbsolutePath();
    Path project = GitFolders.holding(from).map(GitFolders::main).orElse(from);
    return new BoardFolder(Files.createDirectories(project.resolve(NAME)));
  }

  /** The one in which this file lies directly. */
  public static Optional<BoardFolder> holding(Path file) {
    return Optional.ofNullable(file.toAbsolutePath().getParent())
        .filter(parent -> parent.endsWith(NAME))
        .map(BoardFolder::new);
  }

  /**
   * The state that the command gives to a tasks file: the folder's, if the file is the tasks file
   * of one that has a board, and otherwise its path with {@code .state.json} appended.
   */
  public static Path stateFor(Path tasksFile) {
    return holding(tasksFile)
        .filter(folder -> tasksFile.endsWith("tasks.json"))
        .map(BoardFolder::stateFile)
        .filter(Files::exists)
        .orElse(Location.beside(tasksFile));
  }

  /** The top of the git work tree that holds this folder, for which a claim is made. */
  public static Optional<Path> workTreeOf(Path folder) {
    return GitFolders.holding(folder.toAbsolutePath()).map(GitFolders::top);
  }

  /** The name that git commits under in this folder; empty if it has none. This starts git. */
  public static Optional<String> gitUser(Path folder) {
    return new GitProgram().userName(folder);
  }

  /**
   * Warns if another git worktree has a copy of this tasks file with another {@linkplain #stateFor
   * state}, so that two agents could claim one task.
   */
  public static void warnIfSplit(Path tasksFile, Consumer<String> warnings) {
    SplitBoards.warn(tasksFile.toAbsolutePath(), BoardFolder::stateFor, warnings);
  }

  /** Warns if {@link #find} leads another git worktree to another board of this tasks file. */
  public void warnIfSplit(Consumer<String> warnings) {
    UnaryOperator<Path> found = copy -> find(copy).orElse(this).stateFile();
    tasksFile().ifPresent(tasks -> SplitBoards.warn(tasks, found, warnings));
  }

  /**
   * Keeps the folder from {@code git clean -x} and {@code git stash --all}, by an empty repository
   * inside it and a line in the project's {@code .git/info/exclude}. Adds only what is missing.
   *
   * @param warnings told if git tracks a file in the folder, which then stays unprotected
   * @throws IOException with a message for the user; the board works all the same
   */
  public void protect(Consumer<String> warnings) throws IOException {
    GitProtection.ensure(path, warnings);
  }

  /** A builder with this folder's state, tasks file and project. */
  public Boards.Builder builder() {
    Boards.Builder builder = Boards.builder().stateFile(stateFile()).projectFolder(projectFolder());
    return tasksFile().map(builder::tasksFile).orElse(builder);
  }

  /** The folder that it lies in. */
  public Path projectFolder() {
    return requireNonNull(path.getParent());
  }

  /** Its {@code state.json}, which may not exist yet. After a migration it leads to the board. */
  public Path stateFile() {
    return path.resolve("state.json");
  }

  /** Its {@code tasks.json}, if there is one. */
  public Optional<Path> tasksFile() {
    return Optional.of(path.resolve("tasks.json")).filter(Files::exists);
  }

  private static Optional<BoardFolder> upward(Path start) {
    for (Path folder = start; folder != null; folder = folder.getParent()) {
      if (Files.isDirectory(folder.resolve(NAME))) {
        return Optional.of(new BoardFolder(folder.resolve(NAME)));
      }
    }
    return Optional.empty();
  }
}
