package dev.agentlaunchpad.board.impl.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.paths.PathOverlap;
import dev.agentlaunchpad.board.internal.Wire;

/** Tasks that may touch the same files are never leased at once. */
public final class PathClaims {
  private PathClaims() {}

  /** Whether some path of one task may meet some path of another. */
  public static boolean overlap(TaskRecord a, TaskRecord b) {
    for (String path : a.spec().paths()) {
      for (String other : b.spec().paths()) {
        if (PathOverlap.mayOverlap(path, other)) {
          return true;
        }
      }
    }
    return false;
  }

  public static BoardException conflict(TaskRecord task, TaskRecord leased) {
    State.Claimed lease = requireNonNull(leased.lease());
    return new BoardException(
        ErrorCode.PATH_CONFLICT,
        Refusals.name(task)
            + " may touch the same files as \""
            + leased.id()
            + "\" ("
            + Refusals.some(leased.spec().paths())
            + "), which \""
            + lease.agentId()
            + "\" holds until "
            + Wire.time(lease.expiresAt())
            + ". Pick another task or wait.");
  }
}
