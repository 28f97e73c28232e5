package dev.agentlaunchpad.board.internal;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** How times and enum constants are spelt in replies and in stored documents. */
public final class Wire {
  private static final String TIME_SHAPE = "0000-00-00T00:00:00.000Z";

  private Wire() {}

  /** The constant's name in lower case. */
  public static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  public static @Nullable String optionalWord(@Nullable Enum<?> constant) {
    return constant == null ? null : word(constant);
  }

  public static List<String> words(Collection<? extends Enum<?>> constants) {
    return constants.stream().map(Wire::word).toList();
  }

  /** UTC with exactly three decimals. By hand, because DateTimeFormatter is slow to start. */
  public static String time(Instant instant) {
    String local =
        LocalDateTime.ofEpochSecond(instant.getEpochSecond(), 0, ZoneOffset.UTC).toString();
    String millis = Integer.toString(1000 + instant.getNano() / 1_000_000).substring(1);
    return local + (instant.getEpochSecond() % 60 == 0 ? ":00." : ".") + millis + "Z";
  }

  public static @Nullable String optionalTime(@Nullable Instant instant) {
    return instant == null ? null : time(instant);
  }

  /** Reads an ISO 8601 time with an offset; the board's own form fast, as a store holds many. */
  static Instant parseTime(String text) {
    if (!hasOwnShape(text)) {
      return OffsetDateTime.parse(text).toInstant().truncatedTo(ChronoUnit.MILLIS);
    }
    return LocalDateTime.of(
            number(text, 0, 4),
            number(text, 5, 7),
            number(text, 8, 10),
            number(text, 11, 13),
            number(text, 14, 16),
            number(text, 17, 19),
            number(text, 20, 23) * 1_000_000)
        .toInstant(ZoneOffset.UTC);
  }

  private static boolean hasOwnShape(String text) {
    boolean same = text.length() == TIME_SHAPE.length();
    for (int i = 0; same && i < text.length(); i++) {
      char c = text.charAt(i);
      same = TIME_SHAPE.charAt(i) == (c >= '0' && c <= '9' ? '0' : c);
    }
    return same;
  }

  private static int number(String text, int from, int to) {
    int number = 0;
    for (int i = from; i < to; i++) {
      number = 10 * number + text.charAt(i) - '0';
    }
    return number;
  }

  /** Seconds as a JSON number: whole where possible. */
  public static Number seconds(Duration duration) {
    long millis = duration.toMillis();
    if (millis % 1000 == 0) {
      return millis / 1000;
    }
    return BigDecimal.valueOf(millis, 3).stripTrailingZeros();
  }

  /** For {@code toString}: the type, and of these names and values those that are set. */
  public static String describe(String type, @Nullable Object... namesAndValues) {
    StringJoiner text = new StringJoiner(", ", type + "[", "]");
    for (int i = 0; i < namesAndValues.length; i += 2) {
      Object value = namesAndValues[i + 1];
      if (value != null
          && !value.equals(false)
          && !value.equals(List.of())
          && !value.equals(Map.of())) {
        text.add(namesAndValues[i] + "=" + clip(value.toString(), 200));
      }
    }
    return text.toString();
  }

  /** The text as one word of a command line to paste. */
  public static String shellWord(String text) {
    return text.matches("[\\w/.:@+-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  /** The start of the text, with an ellipsis if it has more than this many characters. */
  public static String clip(String text, int characters) {
    if (text.length() <= characters || text.codePointCount(0, text.length()) <= characters) {
      return text;
    }
    return text.substring(0, text.offsetByCodePoints(0, characters - 1)) + "…";
  }

  /**
   * Leaves out the middle and keeps the last characters, since a reason tends to end in its
   * question.
   */
  public static String clipMiddle(String text, int characters, int last) {
    if (text.codePointCount(0, text.length()) <= characters) {
      return text;
    }
    return clip(text, characters - last)
        + " "
        + text.substring(text.offsetByCodePoints(text.length(), -last));
  }
}
