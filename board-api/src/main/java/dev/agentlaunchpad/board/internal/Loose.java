package dev.agentlaunchpad.board.internal;

import dev.agentlaunchpad.board.BoardException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one JSON value as it was meant: {@code "2"} and {@code 2.0} are 2, but 1.5 is refused. */
public final class Loose {
  private static final int LONGEST_NUMBER = 64;

  private static final String TIME_PART = "([0-9]{1,9}(?:\\.[0-9]{1,9})?) ?([smhdw]) ?";

  private Loose() {}

  /** A string, or a number as its digits. The id {@code 1.10} is not {@code 1.1}. */
  public static String string(String field, @Nullable Object value) {
    if (value instanceof String text) {
      return text;
    }
    BigDecimal number = decimal(value);
    if (number != null && number.stripTrailingZeros().scale() <= 0) {
      return number.toBigInteger().toString();
    }
    // A double has lost its trailing zeros.
    if (number == null || !(value instanceof BigDecimal)) {
      throw wrongType(field, "a string", value);
    }
    return number.toPlainString();
  }

  public static long integer(String field, @Nullable Object value, long least, long most) {
    if (value instanceof Long || value instanceof Integer) {
      return Checks.range(field, ((Number) value).longValue(), least, most);
    }
    BigDecimal number = decimal(value);
    if (number == null
        || number.stripTrailingZeros().scale() > 0
        || number.toBigInteger().bitLength() > 63) {
      throw wrongType(field, "a whole number from " + least + " to " + most, value);
    }
    return Checks.range(field, number.longValue(), least, most);
  }

  /** A number of seconds, zero or more, rounded up to milliseconds. */
  public static Duration seconds(String field, @Nullable Object value) {
    if (value instanceof Duration duration) {
      return duration.isZero() ? duration : Checks.duration(field, duration);
    }
    BigDecimal number = decimal(value);
    if (number == null
        || number.signum() < 0
        || number.doubleValue() > Checks.LONGEST.toSeconds()) {
      throw wrongType(field, "a positive number of seconds, at most 100 years", value);
    }
    return Duration.ofMillis(
        number.movePointRight(3).setScale(0, RoundingMode.CEILING).longValue());
  }

  /** A length of time as in 90s or 1h30m; null if the text is none. */
  public static @Nullable Duration length(String text) {
    if (!text.matches("(" + TIME_PART + "){1,5}")) {
      return null;
    }
    int[] unitSeconds = {1, 60, 3600, 86_400, 604_800};
    double seconds = 0;
    for (Matcher part = Pattern.compile(TIME_PART).matcher(text); part.find(); ) {
      seconds += Double.parseDouble(part.group(1)) * unitSeconds["smhdw".indexOf(part.group(2))];
    }
    return Duration.ofMillis(Math.round(1000 * seconds));
  }

  /** A time limit: a {@link #length} above zero, or a number of seconds. */
  public static Duration limit(String field, Object value) {
    if (value instanceof Duration given) {
      return Checks.duration(field, given);
    }
    Duration limit = length(value.toString().strip().replaceFirst("^[0-9.]+$", "$0s"));
    if (limit == null || limit.isZero()) {
      throw wrongType(field, "a length of time such as 90s, 10m or 1h30m", value);
    }
    return Checks.duration(field, limit);
  }

  /** A number from 0 to the limit, rounded to six decimals and with no needless digit. */
  public static BigDecimal amount(String field, @Nullable Object value, BigDecimal most) {
    BigDecimal number = decimal(value);
    if (number == null || number.signum() < 0 || number.compareTo(most) > 0) {
      throw wrongType(field, "a number from 0 to " + most, value);
    }
    return new BigDecimal(
        number.setScale(6, RoundingMode.HALF_UP).stripTrailingZeros().toPlainString());
  }

  public static boolean flag(String field, @Nullable Object value) {
    String word = String.valueOf(value).strip();
    if (!word.equalsIgnoreCase("true") && !word.equalsIgnoreCase("false")) {
      throw wrongType(field, "true or false", value);
    }
    return Boolean.parseBoolean(word);
  }

  /** A constant, by its name in any case and with any separators. */
  public static <E extends Enum<E>> E word(String field, @Nullable Object value, Class<E> type) {
    String wanted = String.valueOf(value);
    E[] constants = type.getEnumConstants();
    for (E constant : constants) {
      if (constant.name().equalsIgnoreCase(wanted)) {
        return constant;
      }
    }
    StringJoiner choices = new StringJoiner(", ", "one of ", "");
    for (E constant : constants) {
      if (fold(constant.name()).equals(fold(wanted))) {
        return constant;
      }
      choices.add(Wire.word(constant));
    }
    throw wrongType(field, choices.toString(), value);
  }

  public static Instant time(String field, @Nullable Object value) {
    try {
      Instant time = Wire.parseTime(String.valueOf(value));
      if (time.getEpochSecond() >= 0 && time.getEpochSecond() < 253_402_300_800L) {
        return time;
      }
    } catch (DateTimeException e) {
      throw wrongType(field, "a time such as 2026-03-01T09:30:00.000Z", value);
    }
    throw wrongType(field, "a time in the years 1970 to 9999", value);
  }

  /** A list; a lone value stands for a list of one. */
  public static List<?> list(Object value) {
    return value instanceof List<?> list ? list : List.of(value);
  }

  public static List<String> strings(String field, Object value) {
    List<String> strings = new ArrayList<>();
    for (Object entry : list(value)) {
      strings.add(entry instanceof String text ? text : string("each of " + field, entry));
    }
    return strings;
  }

  /** As {@link #strings}, but a lone string may list several, joined by commas. */
  public static List<String> names(String field, Object value) {
    return value instanceof String text && text.contains(",")
        ? trimmed(List.of(text.split(",", -1)))
        : strings(field, value);
  }

  /**
   * As {@link #names}, for globs. A comma in braces or brackets is the glob's own, and one in a
   * file's name is told from a list by having neither a space after it nor a folder on each side.
   */
  public static List<String> paths(String field, Object value) {
    if (!(value instanceof String text)) {
      return strings(field, value);
    }
    List<String> parts = new ArrayList<>();
    int start = 0;
    int depth = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      depth += (c == '{' || c == '[' ? 1 : 0) - (c == '}' || c == ']' ? 1 : 0);
      if (c == ',' && depth <= 0) {
        parts.add(text.substring(start, i));
        start = i + 1;
      }
    }
    parts.add(text.substring(start));
    boolean isList =
        parts.size() > 1
            && (parts.stream().skip(1).anyMatch(part -> part.startsWith(" "))
                || parts.stream().allMatch(part -> part.contains("/")));
    return isList ? trimmed(parts) : List.of(text);
  }

  private static List<String> trimmed(List<String> parts) {
    return parts.stream().map(String::strip).filter(part -> !part.isEmpty()).toList();
  }

  @SuppressWarnings("unchecked") // The keys of a JSON object are strings.
  public static Map<String, ?> object(String field, @Nullable Object value) {
    if (!(value instanceof Map<?, ?>)) {
      throw wrongType(field, "an object", value);
    }
    return (Map<String, ?>) value;
  }

  /** The key without case and separators, so that {@code dependsOn} meets {@code depends_on}. */
  public static String fold(String key) {
    return key.replace("_", "")
        .replace("-", "")
        .replace(" ", "")
        .replace(".", "")
        .toLowerCase(Locale.ROOT);
  }

  public static BoardException wrongType(String field, String wanted, @Nullable Object value) {
    return Checks.invalid(field, " must be " + wanted + ", not " + describe(value) + ".");
  }

  private static String describe(@Nullable Object value) {
    if (value instanceof Map<?, ?>) {
      return "an object";
    }
    if (value instanceof List<?>) {
      return "a list";
    }
    String text = Wire.clip(String.valueOf(value), 60);
    return value instanceof String ? '"' + text + '"' : text;
  }

  /** Null for what is no number, or one so long that working with it would be slow. */
  private static @Nullable BigDecimal decimal(@Nullable Object value) {
    if (!(value instanceof Number || value instanceof String)
        || value.toString().length() > LONGEST_NUMBER) {
      return null;
    }
    try {
      BigDecimal number = new BigDecimal(value.toString().strip());
      return Math.abs((long) number.scale()) > LONGEST_NUMBER ? null : number;
    } catch (NumberFormatException e) {
      return null;
    }
  }
}
