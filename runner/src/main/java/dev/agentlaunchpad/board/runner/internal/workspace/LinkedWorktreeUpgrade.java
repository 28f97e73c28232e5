package dev.agentlaunchpad.board.runner.internal.workspace;

import dev.agentlaunchpad.board.runner.internal.Folders;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Release 1.1 left a linked worktree of the project where a workspace now goes. */
final class LinkedWorktreeUpgrade {
  private LinkedWorktreeUpgrade() {}

  /** Keeps its files if an attempt was under way there, or git finds changes. */
  static void remove(Workspace workspace, Notices notices)
      throws IOException, InterruptedException {
    Path folder = workspace.folder();
    if (!Files.isRegularFile(folder.resolve(".git"))) {
      return;
    }
    workspace.slot().stopLeftovers();
    Git git = workspace.git();
    String task =
        Folders.properties(workspace.slot().folder().resolve("attempt")).getProperty("task");
    if (task != null || !git.ask("worktree", "remove", folder.toString()).isOk()) {
      Path kept = workspace.moveToKept();
      Files.delete(kept.resolve(".git"));
      git.ask("worktree", "remove", "--force", "--force", folder.toString());
      notices.warnOnce(
          "The files that an earlier run left in "
              + folder
              + " are in "
              + kept
              + (task == null ? "." : ". The task " + task + " goes on from its last commit."));
    }
  }
}
