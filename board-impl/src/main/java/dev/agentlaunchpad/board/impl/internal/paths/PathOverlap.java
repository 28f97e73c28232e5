package dev.agentlaunchpad.board.impl.internal.paths;

import java.util.List;

/**
 * Whether two paths or globs may name the same file. It works on the text alone, since the files
 * need not exist yet, and answers yes wherever the text leaves a doubt.
 */
public final class PathOverlap {
  private PathOverlap() {}

  /** False only if no file can lie under both. */
  public static boolean mayOverlap(String a, String b) {
    List<PathPattern> others = PathPattern.readings(b);
    return PathPattern.readings(a).stream().anyMatch(one -> others.stream().anyMatch(one::mayMeet));
  }
}
