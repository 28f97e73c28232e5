package dev.agentlaunchpad.board.runner.internal.git;

import dev.agentlaunchpad.board.runner.internal.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Of a repository inside another, git commits only a hash. Work that is done there would not land.
 */
final class InnerRepositories {
  private static final String GITLINK_MODE = "160000";

  private InnerRepositories() {}

  /** Throws if this tree, just written from the worktree, leaves such work out. */
  static void checkHoldNoWork(Worktree worktree, String tree) throws IOException {
    for (String entry : worktree.git().paths("ls-tree", "-r", "-d", "-z", tree)) {
      String path = entry.substring(entry.indexOf('\t') + 1);
      String objection = entry.startsWith(GITLINK_MODE) ? objection(worktree, path) : null;
      if (objection != null) {
        throw new IOException(path + " " + objection);
      }
    }
  }

  private static @Nullable String objection(Worktree worktree, String path) throws IOException {
    Git git = worktree.git();
    Path folder = worktree.folder().resolve(path);
    if (Folders.list(folder).isEmpty()) {
      return null;
    }
    if (!git.ask("config", "--file=.gitmodules", "--fixed-value", "--get-regexp", "\\.path$", path)
        .isOk()) {
      return "is a git repository of its own; write it without a .git, after `git rm --cached` if git lists it";
    }
    boolean isChanged =
        !Files.exists(folder.resolve(".git"))
            || git.run("status", "--porcelain", "--", ":(literal)" + path).startsWith("M", 1)
            || hasOwnCommit(git.at(folder));
    return isChanged ? "is a submodule, and changes inside it cannot land here" : null;
  }

  /** A commit that was fetched by its hash is on no remote branch either, but was not made here. */
  private static boolean hasOwnCommit(Git submodule) throws IOException {
    return submodule.ask("reflog", "-1", "--format=%gs").output().startsWith("commit")
        && !submodule.run("rev-list", "-1", "HEAD", "--not", "--remotes").isEmpty();
  }
}
