package dev.agentlaunchpad.board.runner.internal.run;

import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Worktree;
import dev.agentlaunchpad.board.runner.internal.process.Slot;

/** A slot, the name under which its holder takes leases, and its worktree. */
record Workspace(Slot slot, String agentId, Worktree worktree) {
  Git git() {
    return worktree.git();
  }
}
