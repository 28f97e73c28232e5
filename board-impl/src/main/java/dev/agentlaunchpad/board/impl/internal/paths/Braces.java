package dev.agentlaunchpad.board.impl.internal.paths;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Writes out the choices of {@code {a,b}}, or something wider where they are too many. */
final class Braces {
  private static final int MOST_CHOICES = 64;
  private static final int MOST_CHARACTERS = 8192;

  private Braces() {}

  static Set<String> expand(String text) {
    Set<String> done = new LinkedHashSet<>();
    Set<String> seen = new HashSet<>(Set.of(text));
    Deque<String> pending = new ArrayDeque<>(seen);
    while (!pending.isEmpty()) {
      int count = done.size() + pending.size();
      if (count > MOST_CHOICES || (count > 1 && seen.size() * text.length() > MOST_CHARACTERS)) {
        return Set.of(folderBeforeBraces(text));
      }
      String next = pending.pop();
      int open = next.lastIndexOf('{', next.lastIndexOf('}'));
      if (open < 0) {
        done.add(next);
        continue;
      }
      int close = next.indexOf('}', open);
      for (String choice : choices(next.substring(open + 1, close))) {
        String chosen = next.substring(0, open) + choice + next.substring(close + 1);
        if (seen.add(chosen)) {
          pending.push(chosen);
        }
      }
    }
    return done;
  }

  private static List<String> choices(String inside) {
    if (!inside.contains(",") && !inside.contains("/")) {
      // A range such as {1..9}, a placeholder, or braces that are part of the name.
      return List.of("?*", inside);
    }
    return Arrays.stream(inside.split(",", -1))
        .flatMap(choice -> Stream.of(choice, choice.strip()))
        .toList();
  }

  private static String folderBeforeBraces(String text) {
    int open = text.indexOf('{');
    int slash = text.lastIndexOf('/', open);
    return text.indexOf("..", open) < 0 ? text.substring(0, slash + 1) + "**" : "**/..";
  }
}
