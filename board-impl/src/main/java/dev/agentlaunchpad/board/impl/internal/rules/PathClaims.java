package dev.agentlaunchpad.board.impl.internal.rules;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.paths.HeldPaths;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The paths that some tasks hold, and so keep from every other task. It is immutable: build it once
 * for a search, and test each candidate against it.
 */
public final class PathClaims {
  private static final int MOST_REMEMBERED = 1024;

  private final List<String> paths = new ArrayList<>();

  /** The holder of the path at each position. */
  private final List<TaskRecord> holders = new ArrayList<>();

  private final HeldPaths held;

  /** Paths found to be kept from a candidate, and by whom. The next tends to name them too. */
  private final Map<String, String> keptBy = new ConcurrentHashMap<>();

  public PathClaims(Iterable<TaskRecord> tasks) {
    for (TaskRecord task : tasks) {
      for (String path : task.spec().paths()) {
        paths.add(path);
        holders.add(task);
      }
    }
    held = new HeldPaths(paths);
  }

  /** Whether no other task holds a path that may meet one of this task. */
  public boolean leaveFree(TaskRecord task) {
    for (String path : task.spec().paths()) {
      if (!keptBy.getOrDefault(path, task.id()).equals(task.id())) {
        return false;
      }
    }
    for (String path : task.spec().paths()) {
      int found = firstOverlap(task, path, paths.size());
      if (found >= 0) {
        if (keptBy.size() < MOST_REMEMBERED) {
          keptBy.put(path, holders.get(found).id());
        }
        return false;
      }
    }
    return true;
  }

  /** The first of the holders that may touch this task's files. */
  public @Nullable TaskRecord rivalOf(TaskRecord task) {
    int first = holders.size();
    for (String path : task.spec().paths()) {
      int found = firstOverlap(task, path, first);
      first = found < 0 ? first : found;
    }
    return first < holders.size() ? holders.get(first) : null;
  }

  public static BoardException conflict(TaskRecord task, TaskRecord leased) {
    State.Claimed lease = leased.status() == Status.CLAIMED ? leased.lease() : null;
    return new BoardException(
            ErrorCode.PATH_CONFLICT,
            Refusals.name(task)
                + " may touch the same files as \""
                + leased.id()
                + "\" ("
                + new PathClaims(List.of(leased)).inTheWay(task)
                + "), which "
                + (lease == null
                    ? "is yet to land"
                    : "\"" + lease.agentId() + "\" holds until " + Wire.time(lease.expiresAt()))
                + ".")
        .withAdvice("Pick another task or wait.");
  }

  /** A held path that may meet one of this task, which has such a path. */
  private String inTheWay(TaskRecord task) {
    return paths.get(
        task.spec().paths().stream()
            .mapToInt(path -> firstOverlap(task, path, paths.size()))
            .filter(found -> found >= 0)
            .findFirst()
            .orElseThrow());
  }

  private int firstOverlap(TaskRecord task, String path, int end) {
    return held.firstOverlap(path, at -> at < end && !holders.get(at).id().equals(task.id()));
  }
}
