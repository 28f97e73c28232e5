package dev.agentlaunchpad.board.cli.command;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.operations.SharedParameters;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** The options that every way of asking for a task shares. */
public final class Claiming {
  public static final Parameter CAPABILITY = Flags.of(SharedParameters.CAPABILITIES);
  public static final Parameter WORKTREE = Flags.of(SharedParameters.WORKTREE);

  private Claiming() {}

  public static ClaimOptions.Builder options(Arguments arguments) {
    Path worktree = arguments.optionalPath(WORKTREE);
    return ClaimOptions.builder()
        .capabilities(arguments.has(CAPABILITY) ? arguments.names(CAPABILITY) : null)
        .worktree(worktree == null ? null : worktree.toString());
  }

  /** Waits for the board's answer, and throws its refusal as it is. */
  public static NextClaim answer(Future<NextClaim> pending) throws InterruptedException {
    try {
      return pending.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof BoardException refusal ? refusal : new IllegalStateException(e);
    }
  }
}
