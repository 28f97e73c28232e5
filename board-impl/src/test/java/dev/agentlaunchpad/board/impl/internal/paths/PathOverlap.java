package dev.agentlaunchpad.board.impl.internal.paths;

import java.util.List;

/** The rule for one pair of paths, with no index. */
final class PathOverlap {
  private PathOverlap() {}

  /** False only if no file can lie under both. */
  static boolean mayOverlap(String a, String b) {
    List<PathPattern> others = PathPattern.readings(b);
    return PathPattern.readings(a).stream().anyMatch(one -> others.stream().anyMatch(one::mayMeet));
  }
}
