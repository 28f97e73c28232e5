package dev.agentlaunchpad.board;

import java.util.List;

/** How much of a plan can be done at once. Finished tasks and mere headings do not count. */
public interface PlanShape {
  /** How many tasks take work. */
  int size();

  /** The longest chain of those, in the order in which they have to be done. */
  List<String> longestChain();

  /** How many can run at once, on average: 1 for a chain, and 0 for no tasks. */
  default double width() {
    return size() / (double) Math.max(1, longestChain().size());
  }
}
