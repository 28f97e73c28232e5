package dev.agentlaunchpad.board.runner.internal;

import dev.agentlaunchpad.board.internal.PlainText;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Picks the lines of a program's output that name what failed. Lines are ranked by the shapes that
 * test runners and compilers have in common, and the first few of each rank are kept.
 */
public final class FailureLines {
  private static final int LONGEST = 240;

  /**
   * A line has the first rank that fits it. Each has a pattern for its start and one for the rest.
   */
  private enum Rank {
    /** A stack frame, a pass, a warning, quoted source, a heading or a total. */
    NOISE(
        "at |File \"|[✔✓√▶#>]|ok |PASS|--- PASS|=== RUN|\\[(INFO|WARN)|\\d* *\\||FAILED \\(",
        "\\.\\.\\. ok$| PASSED\\b|[wW]arning:|: note:|: \\|-$|failing tests:$|Tests run: "),
    /** A test that failed, or a place that does not compile. */
    NAME(
        "(not ok|[✖✗✘×✕]|(--- )?FAIL(ED)?:?)\\s+\\S|● (?!Console)|error\\["
            + "|(\\[ERROR] )?\\S+\\.\\w+(:\\d+:\\d+(:| -) |:\\[\\d+,\\d+] |\\(\\d+,\\d+\\): )",
        "\\.\\.\\. FAIL|<<< (FAIL|ERROR)"),
    /** Why it failed. */
    CAUSE(
        "(?i:error|fatal|panic|assertion|expected|received)\\b|E  |--> |\\S+\\.\\w+:\\d+: ",
        "E(rror|xception)( \\[\\w+])?:|panicked at |undefined reference|: not found");

    private final Pattern start;
    private final Pattern anywhere;

    Rank(String start, String anywhere) {
      this.start = Pattern.compile(start);
      this.anywhere = Pattern.compile(anywhere);
    }

    boolean fits(String line) {
      return start.matcher(line).lookingAt() || anywhere.matcher(line).find();
    }
  }

  private final int most;
  private final Set<String> names = new LinkedHashSet<>();
  private final Set<String> causes = new LinkedHashSet<>();

  /** Keeps up to this many names, and as many causes. */
  public FailureLines(int most) {
    this.most = most;
  }

  /** The telling ones of these lines, without colour codes. */
  public static List<String> of(List<String> lines, int most) {
    FailureLines found = new FailureLines(most);
    lines.forEach(line -> found.add(PlainText.of(line)));
    return found.lines();
  }

  /** Takes the next line, which has no colour codes. */
  public void add(String line) {
    String text = Wire.clip(line.strip(), LONGEST);
    for (Rank rank : Rank.values()) {
      if (rank.fits(text)) {
        Set<String> kept = rank == Rank.NAME ? names : causes;
        if (rank != Rank.NOISE && kept.size() < most) {
          kept.add(text);
        }
        return;
      }
    }
  }

  /** What failed, and then why; empty if no line tells. */
  public List<String> lines() {
    return Stream.concat(names.stream(), causes.stream()).toList();
  }
}
