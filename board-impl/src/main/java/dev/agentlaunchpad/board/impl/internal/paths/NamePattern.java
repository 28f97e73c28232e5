package dev.agentlaunchpad.board.impl.internal.paths;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A pattern for one name in a path, without regard to case. */
final class NamePattern {
  /** Stands for {@code **}. */
  static final NamePattern ANY_DEPTH = new NamePattern("*");

  static final NamePattern ANY_NAME = new NamePattern("*");

  /** A set, a wildcard or a character. */
  private static final Pattern PART = Pattern.compile("(?s)\\[[!^]?+.[^\\]]*]|.");

  /** Extended globs and named classes, as in {@code @(a|b)} and {@code [[:digit:]]}. */
  private static final Pattern UNREAD = Pattern.compile("[@!+*?]\\(|\\[[:=]");

  private static final Pattern EXTENSION = Pattern.compile("\\.\\p{Alnum}+$");
  private static final int WIDEST_RANGE = 128;

  /** The characters that one place may hold; none listed means any. */
  private record Part(boolean star, Set<Integer> characters) {
    static final Part STAR = new Part(true, Set.of());
    static final Part ANY = new Part(false, Set.of());

    boolean meets(Part other) {
      return characters.isEmpty()
          || other.characters.isEmpty()
          || !Collections.disjoint(characters, other.characters);
    }
  }

  private final String text;
  private final int[] folded;
  private final boolean hasWildcard;
  private final boolean hasBracket;

  /** Worked out when first needed, which for most names is never. */
  private volatile @Nullable List<List<Part>> readings;

  private NamePattern(String text) {
    this.text = text;
    hasWildcard = text.indexOf('*') >= 0 || text.indexOf('?') >= 0;
    hasBracket = text.indexOf('[') >= 0;
    folded = new int[text.codePointCount(0, text.length())];
    for (int i = 0, at = 0; i < folded.length; i++) {
      int character = text.codePointAt(at);
      folded[i] = fold(character);
      at += Character.charCount(character);
    }
  }

  static NamePattern of(String text) {
    if (text.equals("**")) {
      return ANY_DEPTH;
    }
    boolean unread = (text.contains("(") || text.contains("[")) && UNREAD.matcher(text).find();
    return unread ? ANY_NAME : new NamePattern(text);
  }

  /** Whether it spells out a name that a file type may match, as {@code cron.d} does. */
  boolean resemblesFileType() {
    return !hasWildcard && (hasBracket || text.indexOf('.') >= 0);
  }

  /** The code points of the text, in one case. */
  int[] folded() {
    return folded;
  }

  boolean isAnyDepth() {
    return this == ANY_DEPTH;
  }

  boolean hasWildcard() {
    return hasWildcard;
  }

  /** Whether it selects by extension, as {@code *.java} does. */
  boolean isFileType() {
    return text.contains("*") && EXTENSION.matcher(text).find();
  }

  boolean mayMeet(NamePattern other) {
    if (isPlain() && other.isPlain()) {
      return Arrays.equals(folded, other.folded);
    }
    for (List<Part> mine : readings()) {
      for (List<Part> theirs : other.readings()) {
        if (new Alignment(mine, theirs, Part::star, Part::meets).complete()) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean isPlain() {
    return !hasWildcard && !hasBracket;
  }

  private List<List<Part>> readings() {
    List<List<Part>> known = readings;
    if (known == null) {
      // Brackets may be meant as they stand, as in the route folder app/[id].
      List<Part> asWritten = text.codePoints().mapToObj(NamePattern::single).toList();
      known =
          hasBracket
              ? List.of(
                  asWritten, PART.matcher(text).results().map(set -> part(set.group())).toList())
              : List.of(asWritten);
      readings = known;
    }
    return known;
  }

  private static Part part(String text) {
    int[] points = text.codePoints().toArray();
    if (points.length == 1) {
      return single(points[0]);
    }
    // What a negated set excludes, it still admits in the other case.
    if (points[1] == '!' || points[1] == '^') {
      return Part.ANY;
    }
    Set<Integer> characters = new HashSet<>();
    for (int i = 1; i < points.length - 1; i++) {
      characters.add(fold(points[i]));
      if (points[i] == '-' && i > 1 && i < points.length - 2) {
        if (points[i + 1] - points[i - 1] > WIDEST_RANGE) {
          return Part.ANY;
        }
        IntStream.range(points[i - 1], points[i + 1]).forEach(c -> characters.add(fold(c)));
      }
    }
    return new Part(false, characters);
  }

  private static Part single(int character) {
    return switch (character) {
      case '*' -> Part.STAR;
      case '?' -> Part.ANY;
      default -> new Part(false, Set.of(fold(character)));
    };
  }

  private static int fold(int character) {
    return Character.toLowerCase(Character.toUpperCase(character));
  }
}
