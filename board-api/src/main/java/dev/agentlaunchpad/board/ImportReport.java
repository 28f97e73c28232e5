package dev.agentlaunchpad.board;

import java.util.List;

/** What an import did, or would do. */
public interface ImportReport {
  /**
   * The format found: {@code markdown}, {@code backlog}, {@code ralph}, {@code task-master}, {@code
   * beads}, {@code github}, {@code taskboard} or {@code snapshot}.
   */
  String format();

  /** The ids of the tasks added. */
  List<String> added();

  /** How many of those came in as finished. */
  int finished();

  /** The ids that were on the board already. */
  List<String> alreadyPresent();

  /** What the file holds that was not carried over, or was changed, a sentence each. */
  List<String> leftOut();

  /** How much of the file's unfinished work can be done at once. */
  PlanShape shape();

  /** What the user may want to do about this plan, a sentence each. */
  default List<String> hints() {
    return List.of();
  }
}
