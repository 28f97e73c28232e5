package dev.agentlaunchpad.board.runner;

import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.Wire;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the values of options, from a flag, a file or a builder's call, and writes them again. */
final class OptionValues {
  private static final BigDecimal MOST_DOLLARS = BigDecimal.valueOf(1_000_000);

  private OptionValues() {}

  static boolean flag(String name, Object value) {
    return switch (value.toString().strip().toLowerCase(Locale.ROOT)) {
      case "yes", "on" -> true;
      case "no", "off" -> false;
      default -> Loose.flag(name, value);
    };
  }

  static String text(String name, Object value) {
    return Checks.text(name, Loose.string(name, value).replace("\0", "").strip());
  }

  static List<String> texts(String name, Object value) {
    return Loose.strings(name, value).stream().map(entry -> text(name, entry)).toList();
  }

  static List<String> names(String name, Object value) {
    return Checks.ids(
        name,
        Loose.strings(name, value).stream()
            .flatMap(entry -> Stream.of(entry.split(",")))
            .map(String::strip)
            .filter(entry -> !entry.isEmpty())
            .toList());
  }

  /** No shell splits these, so a whole line in place of the list is refused. */
  static List<String> words(String name, Object value) {
    if (value instanceof String line && line.strip().contains(" ")) {
      throw Loose.wrongType(name, "a list of words, as in [./agent.sh, --fast]", line);
    }
    return List.copyOf(Loose.strings(name, value));
  }

  static BigDecimal dollars(String name, Object value) {
    Object number = value instanceof String text ? text.replaceFirst("^\\$", "") : value;
    BigDecimal dollars = Loose.amount(name, number, MOST_DOLLARS);
    if (dollars.signum() == 0) {
      throw Checks.invalid(name, " must be more than 0.");
    }
    return dollars;
  }

  /** A count such as 500000, 500k or 2M. */
  static long tokens(String name, Object value) {
    String number =
        value
            .toString()
            .strip()
            .replaceFirst("(?<=\\d)[kK]$", "e3")
            .replaceFirst("(?<=\\d)[mM]$", "e6");
    return Loose.integer(name, number, 1, 1_000_000_000_000L);
  }

  /** A map, or a list of {@code NAME=VALUE}. */
  static Map<String, String> variables(String name, Object value) {
    Map<String, String> variables = new LinkedHashMap<>();
    if (value instanceof Map<?, ?>) {
      Loose.object(name, value)
          .forEach((key, text) -> variables.put(key, text == null ? "" : Loose.string(name, text)));
    } else {
      for (String assignment : Loose.strings(name, value)) {
        String[] parts = assignment.split("=", 2);
        if (parts.length < 2) {
          throw Checks.invalid(name, " takes NAME=VALUE, and \"" + assignment + "\" has no =.");
        }
        variables.put(parts[0], parts[1]);
      }
    }
    variables.forEach(
        (key, text) -> {
          if (!key.matches("[A-Za-z_]\\w*") || text.contains("\0")) {
            throw Checks.invalid(
                name, " takes a variable's name and its value, and \"" + key + "\" is no name.");
          }
        });
    return variables;
  }

  /** The value as maps, lists and strings that read back as it. */
  static Object written(Object value, UnaryOperator<String> mask) {
    if (value instanceof List<?> list) {
      return list.stream()
          .map(entry -> written(entry, mask))
          .collect(Collectors.toCollection(ArrayList::new));
    }
    if (value instanceof Map<?, ?> map) {
      Map<String, Object> written = new LinkedHashMap<>();
      map.forEach((key, entry) -> written.put(key.toString(), written(entry, mask)));
      return written;
    }
    return value instanceof Duration time
        ? time.toString().substring("PT".length()).toLowerCase(Locale.ROOT)
        : mask.apply(value.toString());
  }

  static Object written(Object value) {
    return written(value, text -> text);
  }

  /** Says that a name is unknown, and which known one is nearest. */
  static String unknown(String typed, String what, Collection<String> known) {
    String folded = Loose.fold(Wire.clip(typed, 60));
    String nearest =
        Collections.min(known, Comparator.comparingInt(name -> distance(folded, Loose.fold(name))));
    String fix =
        2 * distance(folded, Loose.fold(nearest)) <= Math.max(folded.length(), nearest.length())
            ? "Did you mean " + nearest + "?"
            : "Use one of " + String.join(", ", known) + ".";
    return "\"" + Wire.clip(typed, 60) + "\" is no " + what + ". " + fix;
  }

  /** Levenshtein's distance. */
  private static int distance(String one, String other) {
    int[] row = IntStream.rangeClosed(0, other.length()).toArray();
    for (int i = 0; i < one.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 0; j < other.length(); j++) {
        int replaced = diagonal + (one.charAt(i) == other.charAt(j) ? 0 : 1);
        diagonal = row[j + 1];
        row[j + 1] = Math.min(replaced, Math.min(row[j], row[j + 1]) + 1);
      }
    }
    return row[other.length()];
  }
}
