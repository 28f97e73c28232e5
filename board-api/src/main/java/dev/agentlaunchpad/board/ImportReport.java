package dev.agentlaunchpad.board;

import java.util.List;

/** What an import did, or would do. */
public interface ImportReport {
  /** The format found: {@code task-master}, {@code beads} or {@code taskboard}. */
  String format();

  /** The ids of the tasks added. */
  List<String> added();

  /** How many of those came in as finished. */
  int finished();

  /** The ids that were on the board already. */
  List<String> alreadyPresent();

  /** What the file holds that was not carried over, a sentence each. */
  List<String> leftOut();
}
