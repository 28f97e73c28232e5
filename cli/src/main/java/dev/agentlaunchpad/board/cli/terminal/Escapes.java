package dev.agentlaunchpad.board.cli.terminal;

import java.util.HexFormat;

/** Spells out the characters that would move the cursor, restyle or reorder what is shown. */
public final class Escapes {
  private Escapes() {}

  /** The text on one line, with each such character as the escape that JSON has for it. */
  public static String visible(String text) {
    int first = 0;
    while (first < text.length() && !isControl(text.charAt(first))) {
      first++;
    }
    if (first == text.length()) {
      return text;
    }
    StringBuilder escaped = new StringBuilder(text.length() + 8).append(text, 0, first);
    for (int i = first; i < text.length(); i++) {
      char c = text.charAt(i);
      if (isControl(c)) {
        escaped.append(escape(c));
      } else {
        escaped.append(c);
      }
    }
    return escaped.toString();
  }

  private static String escape(char c) {
    return switch (c) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> "\\u" + HexFormat.of().toHexDigits(c);
    };
  }

  private static boolean isControl(char c) {
    return Character.isISOControl(c)
        || c == 0x061c // Arabic letter mark
        || c == 0x200e // left-to-right mark
        || c == 0x200f // right-to-left mark
        || (c >= 0x2028 && c <= 0x202e) // line and paragraph separators, embeddings, overrides
        || (c >= 0x2066 && c <= 0x2069); // isolates
  }
}
