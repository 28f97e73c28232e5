package dev.agentlaunchpad.board.impl.internal.paths;

import java.util.List;

/**
 * The characters that a pattern has at fixed places, such as the third from the end of its second
 * name. Two patterns with one anchor that differ at such a place cannot meet. Agreement proves
 * nothing, so leaving a place out, or giving two characters one code, only costs time.
 */
final class FixedCharacters {
  private static final int MOST_CLIMBS = 8;
  private static final int LEVELS = 32;
  private static final int CHARACTERS = 32;
  private static final int END_OF_NAME = 0;

  /** Names are counted from both ends of a path, and characters from both ends of a name. */
  static final int PLACES = 2 * LEVELS * 2 * CHARACTERS;

  static final int CODES = 128;

  /** Takes the code of the character at one place. */
  interface Visitor {
    void visit(int place, int code);
  }

  private FixedCharacters() {}

  static void forEach(PathPattern pattern, Visitor visitor) {
    List<NamePattern> names = pattern.names();
    for (int i = 0; i < names.size() && !names.get(i).isAnyDepth(); i++) {
      int level = MOST_CLIMBS - pattern.climbs() + i;
      if (level >= 0 && level < LEVELS) {
        visitName(names.get(i), level, visitor);
      }
    }
    if (endsLineUp(names)) {
      for (int i = 0; i < Math.min(LEVELS, names.size()); i++) {
        NamePattern name = names.get(names.size() - 1 - i);
        if (name.isAnyDepth()) {
          return;
        }
        visitName(name, LEVELS + i, visitor);
      }
    }
  }

  /** A folder such as {@code cron.d} lets {@code *.d} end in the middle of this pattern. */
  private static boolean endsLineUp(List<NamePattern> names) {
    for (NamePattern name : names) {
      if (name.resemblesFileType()) {
        return false;
      }
    }
    return true;
  }

  private static void visitName(NamePattern name, int level, Visitor visitor) {
    int[] characters = name.folded();
    for (int side = 0; side < 2; side++) {
      int first = (2 * level + side) * CHARACTERS;
      for (int i = 0; i < CHARACTERS; i++) {
        if (i == characters.length) {
          visitor.visit(first + i, END_OF_NAME);
          break;
        }
        int c = characters[side == 0 ? i : characters.length - 1 - i];
        if (c == '*' || c == '[' || c == ']') {
          break;
        }
        if (c != '?') {
          visitor.visit(first + i, c % CODES);
        }
      }
    }
  }
}
