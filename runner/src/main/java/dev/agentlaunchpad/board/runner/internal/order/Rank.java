package dev.agentlaunchpad.board.runner.internal.order;

/**
 * How much hangs on a task. The lesser rank goes first.
 *
 * @param priority the most urgent among the task and all that wait for it
 * @param chain the number of tasks in the longest chain that starts with it
 */
record Rank(int priority, int chain) implements Comparable<Rank> {
  /** This rank, given that a task of the other rank waits for this one. */
  Rank awaitedBy(Rank other) {
    return new Rank(Math.min(priority, other.priority), Math.max(chain, other.chain + 1));
  }

  @Override
  public int compareTo(Rank other) {
    return priority != other.priority
        ? Integer.compare(priority, other.priority)
        : Integer.compare(other.chain, chain);
  }
}
