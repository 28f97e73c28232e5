package dev.agentlaunchpad.board.impl.internal.paths;

import java.util.BitSet;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * The ways in which two patterns can match the same sequence: of characters in a name, or of names
 * in a path. The work is the product of their lengths.
 */
final class Alignment {
  private final BitSet reached = new BitSet();
  private final int rows;
  private final int columns;

  /** A {@code star} matches any run of elements; every other part matches one element. */
  <T> Alignment(List<T> a, List<T> b, Predicate<T> star, BiPredicate<T, T> meet) {
    rows = a.size();
    columns = b.size();
    reach(0, 0);
    for (int at = 0; at >= 0; at = reached.nextSetBit(at + 1)) {
      int i = at / (columns + 1);
      int j = at % (columns + 1);
      if ((i < rows && star.test(a.get(i))) || (j < columns && star.test(b.get(j)))) {
        reach(i + 1, j);
        reach(i, j + 1);
      } else if (i < rows && j < columns && meet.test(a.get(i), b.get(j))) {
        reach(i + 1, j + 1);
      }
    }
  }

  /** Whether some sequence takes the first pattern to part i and the second to part j. */
  boolean reaches(int i, int j) {
    return reached.get(i * (columns + 1) + j);
  }

  /** Whether some sequence matches both patterns in full. */
  boolean complete() {
    return reaches(rows, columns);
  }

  private void reach(int i, int j) {
    if (i <= rows && j <= columns) {
      reached.set(i * (columns + 1) + j);
    }
  }
}
