package dev.agentlaunchpad.board.runner.internal.lease;

import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One kind of work, done a lease at a time in each of its workspaces: attempts or reviews. */
public interface Role {

  /** Called on the dispatcher's thread. Null if there is nothing for it. */
  @Nullable NextClaim claim(Workspace workspace) throws IOException, InterruptedException;

  /** Called on a thread of its own. If it throws, its workspace is recovered as after a kill. */
  void work(Workspace workspace, NextClaim claim, HeldLease lease)
      throws IOException, InterruptedException;
}
