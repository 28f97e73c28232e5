package dev.agentlaunchpad.board.impl.internal.git;

import dev.agentlaunchpad.board.internal.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Notices that git worktrees each keep a state of their own beside their copy of a tasks file. */
public final class SplitBoards {
  private SplitBoards() {}

  /**
   * Warns if the copy in another worktree has led to another state.
   *
   * @param stateFor the state that the present settings give to a copy of the tasks file
   */
  public static void warn(Path tasksFile, UnaryOperator<Path> stateFor, Consumer<String> warnings) {
    try {
      Path tasks = tasksFile.resolveSibling("").toRealPath().resolve(tasksFile.getFileName());
      Optional<GitFolders> tree = GitFolders.holding(tasks);
      if (tree.isEmpty() || !Files.isDirectory(tree.get().common().resolve("worktrees"))) {
        return;
      }
      Path own = stateFor.apply(tasks);
      Path first = null;
      for (Path top : tree.get().allTops()) {
        Path copy = top.resolve(tree.get().top().relativize(tasks));
        Path state = stateFor.apply(copy);
        if (Files.exists(copy) && Files.exists(state)) {
          first = first == null ? copy : first;
          // A state is made by the first change, which may be this command's.
          if (!Files.exists(own) || !Files.isSameFile(own, state)) {
            warnings.accept(message(own, state, first));
            return;
          }
        }
      }
    } catch (IOException e) {
      // What cannot be looked at is not known to be split.
    }
  }

  /** The fix names the same copy in every worktree, and so one state with one file to feed it. */
  private static String message(Path own, Path other, Path shared) {
    return "This git worktree has a board of its own, "
        + own
        + ", apart from "
        + other
        + ", so two agents can claim one task. To share one board, name the same file in every"
        + " worktree (--tasks "
        + Wire.shellWord(shared.toString())
        + "), and remove the other states once their work is done.";
  }
}
