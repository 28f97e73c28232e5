package dev.agentlaunchpad.board.cli.syntax;

import java.util.ArrayList;
import java.util.List;

/** Splits a command line as a C program on Windows does, and expands nothing. */
public final class WindowsCommandLine {
  private WindowsCommandLine() {}

  public static List<String> split(String line) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    boolean isInWord = false;
    boolean isQuoted = false;
    int backslashes = 0;
    for (int i = 0; i < line.length(); i++) {
      char next = line.charAt(i);
      boolean isGap = !isQuoted && (next == ' ' || next == '\t');
      if (next == '"') {
        // Backslashes escape each other only before a quote, and an odd one escapes the quote.
        word.setLength(word.length() - (backslashes + 1) / 2);
        if (backslashes % 2 == 1) {
          word.append('"');
        } else if (isQuoted && line.startsWith("\"", i + 1)) {
          word.append(line.charAt(++i));
        } else {
          isQuoted = !isQuoted;
        }
      } else if (!isGap) {
        word.append(next);
      } else if (isInWord) {
        words.add(word.toString());
        word.setLength(0);
      }
      isInWord = !isGap;
      backslashes = next == '\\' ? backslashes + 1 : 0;
    }
    if (isInWord) {
      words.add(word.toString());
    }
    return words;
  }
}
