package dev.agentlaunchpad.board.runner.internal.destination;

import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.FileChange;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Ref;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Where the queue puts a commit that has passed. The target moves only from the tip it was built
 * on.
 */
public interface Destination {
  Commit tip(Git git) throws IOException;

  /** The tip at this moment, which may take longer to learn. */
  default Commit currentTip(Git git) throws IOException {
    return tip(git);
  }

  /**
   * Moves the target from where it stood to a commit that makes these changes to it. One that has
   * to wait gives up when the lease ends, as the work may be cancelled then.
   */
  PublishResult publish(
      Workspace workspace,
      Ref from,
      String commit,
      List<FileChange> changes,
      BooleanSupplier isLeased)
      throws IOException;

  /** What can be seen to keep these changes out for now; null if nothing. */
  @Nullable String obstacle(Workspace workspace, List<FileChange> changes) throws IOException;

  /** Called once as the run ends. */
  default void finish(Workspace workspace) throws IOException {}
}
