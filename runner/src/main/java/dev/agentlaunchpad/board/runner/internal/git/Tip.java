package dev.agentlaunchpad.board.runner.internal.git;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a branch stands.
 *
 * @param checkout the work tree that has it checked out
 */
public record Tip(String commit, String tree, @Nullable Path checkout) {
  /** Null if there is no such branch. */
  static @Nullable Tip of(Git git, String branch) throws IOException {
    String ref = "refs/heads/" + branch;
    for (String line :
        git.run("for-each-ref", "--format=%(refname) %(objectname) %(tree) %(worktreepath)", ref)
            .split("\n", -1)) {
      String[] parts = line.split(" ", 4);
      // A pattern also matches the branches beneath it.
      if (parts[0].equals(ref)) {
        boolean isCheckedOut = !parts[3].isEmpty() && Files.exists(Path.of(parts[3], ".git"));
        return new Tip(parts[1], parts[2], isCheckedOut ? Path.of(parts[3]) : null);
      }
    }
    return null;
  }
}
