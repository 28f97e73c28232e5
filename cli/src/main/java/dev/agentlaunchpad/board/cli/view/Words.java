package dev.agentlaunchpad.board.cli.view;

import java.time.Duration;
import java.util.List;

/** Counts, lengths of time and lists, briefly. */
public final class Words {
  private static final int LISTED = 8;

  private Words() {}

  /** As in "1 task" and "2 tasks". */
  public static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** The two largest units, as in "29m 58s". */
  public static String duration(Duration duration) {
    long seconds = Math.max(0, (duration.toMillis() + 999) / 1000);
    if (seconds < 60) {
      return seconds + "s";
    }
    if (seconds < 3600) {
      return units(seconds / 60, "m", seconds % 60, "s");
    }
    return seconds < 86_400
        ? units(seconds / 3600, "h", seconds / 60 % 60, "m")
        : units(seconds / 86_400, "d", seconds / 3600 % 24, "h");
  }

  /** The first few, and how many more there are. */
  public static String some(List<String> names) {
    return names.size() <= LISTED
        ? String.join(", ", names)
        : String.join(", ", names.subList(0, LISTED)) + " and " + (names.size() - LISTED) + " more";
  }

  private static String units(long large, String largeUnit, long small, String smallUnit) {
    return large + largeUnit + (small == 0 ? "" : " " + small + smallUnit);
  }
}
