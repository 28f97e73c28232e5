package dev.agentlaunchpad.board.cli.settings;

import dev.agentlaunchpad.board.cli.view.Words;
import dev.agentlaunchpad.board.impl.internal.git.GitFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Notices that git worktrees each keep a state of their own beside their copy of a tasks file. */
final class SplitBoards {
  private SplitBoards() {}

  /**
   * Warns if the copy in another worktree has led to another state.
   *
   * @param stateFor the state that the present settings give to a copy of the tasks file
   */
  static void warn(Path tasksFile, UnaryOperator<Path> stateFor, Consumer<String> warnings) {
    try {
      Path tasks = tasksFile.resolveSibling("").toRealPath().resolve(tasksFile.getFileName());
      Optional<GitFolders> tree = GitFolders.holding(tasks);
      if (tree.isEmpty() || !Files.isDirectory(tree.get().common().resolve("worktrees"))) {
        return;
      }
      Path own = stateFor.apply(tasks);
      for (Path top : tree.get().allTops()) {
        Path other = stateFor.apply(top.resolve(tree.get().top().relativize(tasks)));
        if (Files.exists(other) && !Files.isSameFile(own, other)) {
          warnings.accept(message(own, other));
          return;
        }
      }
    } catch (IOException e) {
      // What cannot be looked at is not known to be split.
    }
  }

  private static String message(Path own, Path other) {
    return "This git worktree has a board of its own, "
        + own
        + ", apart from "
        + other
        + ", so two agents can claim one task. To share one board, give every worktree the same"
        + " state, as with STATE_FILE="
        + Words.shellWord(other.toString());
  }
}
