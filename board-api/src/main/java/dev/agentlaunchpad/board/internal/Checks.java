package dev.agentlaunchpad.board.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Limits;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The limits on input. Each check returns what it was given or names the field and the fix. */
public final class Checks {
  /** Keeps every time that a lease or a delay can reach within four-digit years. */
  public static final Duration LONGEST = Duration.ofDays(36_500);

  private Checks() {}

  public static BoardException invalid(String message) {
    return new BoardException(ErrorCode.INVALID_INPUT, message);
  }

  /** Refuses a parameter's value. The rest of the sentence starts with a space. */
  public static BoardException invalid(String parameter, String rest) {
    return BoardException.naming(
        ErrorCode.INVALID_INPUT, new BoardException.Parameter(parameter), rest);
  }

  /** Runs a reader and puts the place in front of its refusal. */
  public static <T> T at(String place, Supplier<T> reader) {
    try {
      return reader.get();
    } catch (BoardException e) {
      throw BoardException.wrapping(e.code(), place + ": ", e);
    }
  }

  public static String id(String field, @Nullable String value) {
    return characters(field, value, Limits.ID_CHARACTERS);
  }

  public static @Nullable String optionalId(String field, @Nullable String value) {
    return value == null ? null : id(field, value);
  }

  /** The names without repeats, in the order given. */
  public static List<String> ids(String field, Collection<String> values) {
    return distinct(field, size(field, values, Limits.LIST_ENTRIES), Limits.ID_CHARACTERS);
  }

  /** As {@link #ids}, for a list that must not be empty. */
  public static List<String> someIds(String field, Collection<String> values) {
    if (values.isEmpty()) {
      throw invalid(field, " is empty; name at least one task.");
    }
    return ids(field, values);
  }

  public static List<String> paths(String field, Collection<String> values) {
    return distinct(field, size(field, values, Limits.LIST_ENTRIES), Limits.TITLE_CHARACTERS);
  }

  static List<String> distinct(String field, Collection<String> values, int characters) {
    String each = "each of " + field;
    for (String value : values) {
      characters(each, value, characters);
    }
    return List.copyOf(values.size() < 2 ? values : new LinkedHashSet<>(values));
  }

  static String characters(String field, @Nullable String value, int limit) {
    String text = wellFormed(field, value);
    if (text.length() > limit && text.codePointCount(0, text.length()) > limit) {
      throw invalid(field, " is longer than the limit of " + limit + " characters; shorten it.");
    }
    return text;
  }

  public static String text(String field, @Nullable String value) {
    String text = wellFormed(field, value);
    if (text.length() > Limits.TEXT_BYTES / 3 && text.getBytes(UTF_8).length > Limits.TEXT_BYTES) {
      throw invalid(field, " is longer than the limit of 256 KiB; shorten it.");
    }
    return text;
  }

  /** As {@link #text}, for text that has to say something. */
  public static String notBlank(String field, @Nullable String value) {
    String text = text(field, value);
    if (text.isBlank()) {
      throw invalid(field, " holds only white space; put it in words.");
    }
    return text;
  }

  /**
   * Whether a state setting is meant as a URL. One that lacks a slash or the colon counts too,
   * since messages about a file would print its password.
   */
  public static boolean isUrl(String state) {
    return state.contains("://")
        || state.startsWith("postgresql:")
        || state.startsWith("postgres:")
        || (state.startsWith("postgres") && state.contains("//") && state.contains("@"));
  }

  /** As {@link #text}, with null for text that is absent or empty. */
  public static @Nullable String optionalText(String field, @Nullable String value) {
    return value == null || value.isEmpty() ? null : text(field, value);
  }

  /** The hash of a commit in a SHA-1 or a SHA-256 repository. */
  public static String commitHash(String field, @Nullable String value) {
    if (value == null || !(isHex(value, 40) || isHex(value, 64))) {
      throw invalid(
          field, " must be 40 or 64 lowercase hexadecimal digits, as `git rev-parse HEAD` prints.");
    }
    return value;
  }

  /** The only form of hash that the core {@code submit} takes. */
  public static String sha1CommitHash(String field, @Nullable String value) {
    if (value == null || !isHex(value, 40)) {
      throw invalid(
          field,
          " must be exactly 40 lowercase hexadecimal digits"
              + (value != null && isHex(value, 64)
                  ? ". Hand in a commit of a SHA-256 repository with `complete`."
                  : ", as `git rev-parse HEAD` prints."));
    }
    return value;
  }

  /** An address that a page may link to, and a terminal may print. */
  public static @Nullable String optionalLink(String field, @Nullable String value) {
    if (value != null && !value.matches("https?://[!-~]{1,2000}")) {
      throw invalid(field, " must be an http or https address.");
    }
    return value;
  }

  /** The digest in lower case, without any {@code sha256:} in front. */
  public static String sha256(String field, String value) {
    String digits = value.toLowerCase(Locale.ROOT).replaceFirst("^sha256:", "");
    if (!isHex(digits, 64)) {
      throw invalid(field, " must be a SHA-256 digest: 64 hexadecimal digits.");
    }
    return digits;
  }

  public static long range(String field, long value, long least, long most) {
    if (value < least || value > most) {
      throw invalid(field, " must be from " + least + " to " + most + ", not " + value + ".");
    }
    return value;
  }

  /** A positive length of time, rounded up to the millisecond in which the board counts. */
  public static Duration duration(String field, Duration value) {
    if (value.isNegative() || value.isZero() || value.compareTo(LONGEST) > 0) {
      throw invalid(field, " must be more than 0 and at most 100 years.");
    }
    return Duration.ofMillis(value.plusNanos(999_999).toMillis());
  }

  public static <T> Collection<T> size(String field, Collection<T> values, int limit) {
    if (values.size() > limit) {
      throw invalid(field, " has " + values.size() + " entries; the limit is " + limit + ".");
    }
    return values;
  }

  private static boolean isHex(String value, int digits) {
    boolean hex = value.length() == digits;
    for (int i = 0; hex && i < digits; i++) {
      char c = value.charAt(i);
      hex = (c >= '0' && c <= '9') || (c >= 'a' && c <= 'f');
    }
    return hex;
  }

  /** Half a surrogate pair has no UTF-8 form, so a store would give back other text. */
  private static String wellFormed(String field, @Nullable String value) {
    if (value == null || value.isEmpty()) {
      throw invalid(field, " must be a string that is not empty.");
    }
    for (int i = 0, length = value.length(); i < length; i++) {
      if (Character.isSurrogate(value.charAt(i))
          && Character.isBmpCodePoint(value.codePointAt(i++))) {
        throw invalid(field, " holds half of a surrogate pair; send whole Unicode characters.");
      }
    }
    return value;
  }

  public static boolean isYaml(String fileName) {
    String name = fileName.toLowerCase(Locale.ROOT);
    return name.endsWith(".yaml") || name.endsWith(".yml");
  }
}
