package dev.agentlaunchpad.board.impl.internal.paths;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * One reading of a path or a glob, without braces or dots.
 *
 * @param anchor where it starts: empty for the project folder, else {@code /}, {@code ~} or a drive
 * @param climbs how many folders above the anchor the names begin
 */
record PathPattern(String anchor, int climbs, List<NamePattern> names) {
  private static final int MOST_READINGS = 64;
  private static final String UNKNOWN_ANCHOR = "?";
  private static final PathPattern ANYWHERE = new PathPattern(UNKNOWN_ANCHOR, 0, List.of());
  private static final Pattern ANCHOR = Pattern.compile("/|~[^/]*|[a-zA-Z]:");
  private static final Pattern ESCAPED_BRACKETS = Pattern.compile("\\\\(\\[[^\\\\]*)\\\\]");
  private static final Pattern STARS_IN_A_NAME =
      Pattern.compile("(?<=[^/*])\\*{2,}+|\\*{2,}+(?=[^/])|\\*{3,}");

  /** Everything that a person may have meant by this text. */
  static List<PathPattern> readings(String typed) {
    String text = Normalizer.normalize(typed.strip(), Normalizer.Form.NFC);
    if (text.contains("\\")) {
      text = ESCAPED_BRACKETS.matcher(text).replaceAll("$1]").replace('\\', '/');
    }
    if (text.startsWith("!")) {
      return List.of(ANYWHERE);
    }
    if (!text.contains("{") && !(text.contains("**") && STARS_IN_A_NAME.matcher(text).find())) {
      return List.of(parse(text));
    }
    // In some tools a/**.java crosses folders, and in others it does not.
    List<PathPattern> readings =
        Braces.expand(text).stream()
            .map(choice -> STARS_IN_A_NAME.matcher(choice).replaceAll("{*,*/**/*}"))
            .flatMap(choice -> Braces.expand(choice).stream())
            .map(PathPattern::parse)
            .limit(MOST_READINGS + 1)
            .toList();
    return readings.size() > MOST_READINGS ? List.of(ANYWHERE) : readings;
  }

  private static PathPattern parse(String text) {
    Matcher start = ANCHOR.matcher(text);
    String anchor = start.lookingAt() ? start.group() : "";
    List<NamePattern> names = new ArrayList<>();
    int climbs = 0;
    for (String name : text.substring(anchor.length()).split("/", -1)) {
      if (!name.equals("..")) {
        if (!name.isEmpty() && !name.equals(".")) {
          names.add(NamePattern.of(name));
        }
      } else if (names.isEmpty()) {
        climbs += anchor.equals("/") ? 0 : 1;
      } else if (names.remove(names.size() - 1).isAnyDepth()) {
        return ANYWHERE;
      }
    }
    // As in .gitignore, *.md may mean every folder; ./*.md means the top one.
    if (!text.contains("/") && names.size() == 1 && names.get(0).hasWildcard()) {
      names.add(0, NamePattern.ANY_DEPTH);
    }
    // Whatever is not a type of file may be a folder, and then covers all that is in it.
    if (names.isEmpty() || !names.get(names.size() - 1).isFileType()) {
      names.add(NamePattern.ANY_DEPTH);
    }
    return new PathPattern(anchor, climbs, names);
  }

  boolean mayMeet(PathPattern other) {
    if (anchor.equals(UNKNOWN_ANCHOR) || !anchor.equalsIgnoreCase(other.anchor)) {
      return true;
    }
    List<NamePattern> mine = namesFrom(other.climbs);
    List<NamePattern> theirs = other.namesFrom(climbs);
    return reachesInto(mine, theirs) || reachesInto(theirs, mine);
  }

  /** The names as seen from that many folders up, whose own names are not known. */
  private List<NamePattern> namesFrom(int height) {
    List<NamePattern> all =
        new ArrayList<>(Collections.nCopies(Math.max(0, height - climbs), NamePattern.ANY_NAME));
    all.addAll(names);
    return all;
  }

  /** Whether both match one path, or {@code a} ends on a folder that {@code b} spells out. */
  private static boolean reachesInto(List<NamePattern> a, List<NamePattern> b) {
    Alignment alignment = new Alignment(a, b, NamePattern::isAnyDepth, NamePattern::mayMeet);
    int last = a.size() - 1;
    return alignment.complete()
        || IntStream.range(0, b.size())
            .anyMatch(
                j ->
                    alignment.reaches(last, j)
                        && !b.get(j).hasWildcard()
                        && a.get(last).mayMeet(b.get(j)));
  }
}
