package dev.agentlaunchpad.board.impl.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.internal.TaskField;
import java.time.Instant;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Keys and index keys: words joined by spaces. Text is escaped to printable ASCII in a way that
 * keeps code point order, so every store sorts alike and accepts the same ids.
 */
public final class Keys {
  /** Open tasks with every dependency submitted: assignee, capabilities, rank, id. */
  public static final String READY = "ready ";

  /** The other open tasks, keyed alike. */
  public static final String WAITING = "waiting ";

  /** Claimed tasks: expiry, id. */
  public static final String LEASES = "lease ";

  /** Tasks in review: id. */
  public static final String IN_REVIEW = "review ";

  /** Blocked, failed and expired tasks: id. */
  public static final String HALTED = "halted ";

  /** Comments: task id, sequence number. */
  public static final String COMMENTS = "comment ";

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
    return prefix(Kind.SIDE.prefix(), table);
  }

  public static String heldBy(String agentId) {
    return prefix("holder ", agentId);
  }

  public static String dependentsOf(String taskId) {
    return prefix("needs ", taskId);
  }

  public static String withDedupeKey(String key) {
    return prefix("dedupe ", key);
  }

  public static String historyOf(String taskId) {
    return prefix("history ", taskId);
  }

  public static String commentsOn(String taskId) {
    return prefix(COMMENTS, taskId);
  }

  public static String setbacksOf(String taskId) {
    return prefix("setback ", taskId);
  }

  /**
   * The part of {@link #READY} or {@link #WAITING} that is reserved for this agent, or for none.
   */
  public static String reservedFor(String queue, @Nullable String assignee) {
    return prefix(queue, requireNonNullElse(assignee, ""));
  }

  /** The tasks of a queue that fit the same agents as this one. */
  public static String lane(String queue, TaskRecord task) {
    List<String> capabilities = task.spec().capabilities();
    return reservedFor(queue, task.assignee())
        + (capabilities.isEmpty() ? "" : hash(capabilities))
        + " ";
  }

  /** The lowest key of a lease that ends at this time or later. */
  public static String leasesFrom(Instant time) {
    return LEASES + number(time.toEpochMilli()) + " ";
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

  /** At most five characters for each of the text's, and never a space. */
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

  private static String prefix(String name, String text) {
    return name + escape(text) + " ";
  }

  /** 64-bit FNV-1a of the sorted names, which together could be far longer than a key. */
  private static String hash(List<String> names) {
    long hash = 0xcbf29ce484222325L;
    for (String name : new TreeSet<>(names)) {
      for (byte b : (escape(name) + " ").getBytes(UTF_8)) {
        hash = (hash ^ b) * 0x100000001b3L;
      }
    }
    return Long.toHexString(hash);
  }
}
