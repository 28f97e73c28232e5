package dev.agentlaunchpad.board.cli.settings;

import dev.agentlaunchpad.board.impl.BoardFolder;
import dev.agentlaunchpad.board.internal.Checks;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a board is, in absolute paths. What is null is left to the library's defaults.
 *
 * @param state a path or a database URL
 * @param boardName which of a database's boards
 */
public record BoardLocation(
    @Nullable Path tasksFile,
    @Nullable String state,
    @Nullable Path projectFolder,
    @Nullable String boardName) {

  /** For a board that is only in memory. */
  public static final BoardLocation NOWHERE = new BoardLocation(null, null, null, null);

  public static BoardLocation of(BoardFolder folder, @Nullable String boardName) {
    return new BoardLocation(
        folder.tasksFile().orElse(null),
        folder.stateFile().toString(),
        folder.projectFolder(),
        boardName);
  }

  /** Null for a database server, and for a board that is only in memory. */
  public @Nullable Path stateFile() {
    if (state != null) {
      return Checks.isUrl(state) ? null : Path.of(state);
    }
    return tasksFile == null ? null : BoardFolder.stateFor(tasksFile);
  }
}
