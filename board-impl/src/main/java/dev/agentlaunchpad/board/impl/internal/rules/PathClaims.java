package dev.agentlaunchpad.board.impl.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.paths.PathOverlap;
import dev.agentlaunchpad.board.internal.Wire;
import org.jspecify.annotations.Nullable;

/** Tasks that may touch the same files are never leased at once. */
public final class PathClaims {
  private PathClaims() {}

  /** Whether some path of one task may meet some path of another. */
  public static boolean overlap(TaskRecord a, TaskRecord b) {
    return inTheWay(a, b) != null;
  }

  /** The first path of the other task that may meet one of this task. */
  private static @Nullable String inTheWay(TaskRecord task, TaskRecord other) {
    for (String path : task.spec().paths()) {
      for (String rival : other.spec().paths()) {
        if (PathOverlap.mayOverlap(path, rival)) {
          return rival;
        }
      }
    }
    return null;
  }

  public static BoardException conflict(TaskRecord task, TaskRecord leased) {
    State.Claimed lease = requireNonNull(leased.lease());
    return new BoardException(
        ErrorCode.PATH_CONFLICT,
        Refusals.name(task)
            + " may touch the same files as \""
            + leased.id()
            + "\" ("
            + inTheWay(task, leased)
            + "), which \""
            + lease.agentId()
            + "\" holds until "
            + Wire.time(lease.expiresAt())
            + ". Pick another task or wait.");
  }
}
