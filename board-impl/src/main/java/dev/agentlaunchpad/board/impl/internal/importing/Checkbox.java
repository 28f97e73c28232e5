package dev.agentlaunchpad.board.impl.internal.importing;

import static java.util.Objects.requireNonNullElse;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A line that starts with a checkbox.
 *
 * @param number the one that marks it as an entry of an ordered list
 * @param mark what stands between the brackets; empty for a space
 * @param isOptional whether a star follows, as in Kiro
 */
record Checkbox(@Nullable String number, String mark, boolean isOptional, String text) {
  /** A letter or a digit in brackets, as in {@code [P]} or {@code [1]}, is a tag or a footnote. */
  private static final Pattern LINE =
      Pattern.compile(
          "[\\h>]*+(?:[-*+•]|(\\d{1,9})[.)])?\\h*+"
              + "\\[\\h*+([xX]|[^\\p{L}\\p{N}\\]\\[\\h]\\uFE0F?)?\\h*+](?![(\\[:])"
              + "(\\\\?\\*(?=\\h|\\d|$))?(.*)",
          Pattern.DOTALL);

  static @Nullable Checkbox in(String line) {
    Matcher match = LINE.matcher(line);
    return match.matches()
        ? new Checkbox(
            match.group(1),
            requireNonNullElse(match.group(2), ""),
            match.group(3) != null,
            match.group(4).strip())
        : null;
  }

  boolean isTicked() {
    return !mark.isEmpty() && "xX✓✔✅☑".indexOf(mark.charAt(0)) >= 0;
  }
}
