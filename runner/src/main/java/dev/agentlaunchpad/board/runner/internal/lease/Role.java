package dev.agentlaunchpad.board.runner.internal.lease;

import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Does one kind of work in one workspace, a lease at a time: a job or the reviewer. */
public interface Role {
  Workspace workspace();

  /** Called on the dispatcher's thread. Null if there is nothing for it. */
  @Nullable NextClaim claim() throws IOException, InterruptedException;

  /** Called on a thread of its own. If it throws, its workspace is recovered as after a kill. */
  void work(NextClaim claim, HeldLease lease) throws IOException, InterruptedException;
}
