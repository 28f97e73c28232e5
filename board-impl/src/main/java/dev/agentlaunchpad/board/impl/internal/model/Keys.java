package dev.agentlaunchpad.board.impl.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.internal.TaskField;
import java.util.List;
import java.util.TreeSet;

/**
 * Keys and index keys: words joined by spaces. Text is escaped to printable ASCII in a way that
 * keeps code point order, so every store sorts alike and accepts the same ids.
 */
public final class Keys {

  /** Sorts after the key of every event. */
  public static final String PAST_EVENTS = Kind.EVENT.prefix() + "z";

  private Keys() {}

  public static String task(String id) {
    return Kind.TASK.prefix() + escape(id);
  }

  public static String agent(String id) {
    return Kind.AGENT.prefix() + escape(id);
  }

  public static String event(long sequence) {
    return Kind.EVENT.prefix() + number(sequence);
  }

  public static String sideTable(String table) {
    return Kind.SIDE.prefix() + escape(table) + " ";
  }

  /** The first key past all that start with this prefix. */
  public static String end(String prefix) {
    return prefix.substring(0, prefix.length() - 1) + "!";
  }

  /** The first key past this one. */
  public static String after(String key) {
    return key + " ";
  }

  /** A number that is not negative, as its count of digits and its digits, so that it sorts. */
  public static String number(long value) {
    String digits = Long.toString(value);
    return (char) ('a' + digits.length() - 1) + digits;
  }

  /** Sorts as priority up, then reward shares down. */
  static String rank(TaskSpec spec) {
    return number((long) spec.priority() - Integer.MIN_VALUE)
        + number(TaskField.MOST_SHARES - spec.rewardShares());
  }

  /** Escapes text to printable ASCII without spaces, at most five characters for each one. */
  public static String escape(String text) {
    int plain = 0;
    while (plain < text.length() && text.charAt(plain) > '!' && text.charAt(plain) < '~') {
      plain++;
    }
    if (plain == text.length()) {
      return text;
    }
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < text.length(); ) {
      int codePoint = text.codePointAt(i);
      i += Character.charCount(codePoint);
      if (codePoint <= '!') {
        escaped.append('!').append((char) ('0' + codePoint));
      } else if (codePoint < '~') {
        escaped.append((char) codePoint);
      } else {
        escaped.append('~');
        for (int shift = 18; shift >= 0; shift -= 6) {
          escaped.append((char) ('0' + ((codePoint >> shift) & 63)));
        }
      }
    }
    return escaped.toString();
  }

  /** 64-bit FNV-1a of the sorted names, which together could be far longer than a key. */
  static String hash(List<String> names) {
    long hash = 0xcbf29ce484222325L;
    for (String name : new TreeSet<>(names)) {
      for (byte b : (escape(name) + " ").getBytes(UTF_8)) {
        hash = (hash ^ b) * 0x100000001b3L;
      }
    }
    return Long.toHexString(hash);
  }
}
