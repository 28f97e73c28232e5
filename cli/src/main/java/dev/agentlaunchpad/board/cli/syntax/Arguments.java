package dev.agentlaunchpad.board.cli.syntax;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Loose;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.ParseResult;

/** The values of one command line. A flag wins over its variable; a bad value is named. */
public final class Arguments {
  private final ParseResult parsed;
  private final Environment environment;

  Arguments(ParseResult parsed, Environment environment) {
    this.parsed = parsed;
    this.environment = environment;
  }

  /** Whether the command line itself has this parameter. */
  public boolean has(Parameter parameter) {
    return match(parameter) != null;
  }

  /** Whether an option that can do without a value was given without one. */
  public boolean isBare(Parameter parameter) {
    return has(parameter) && "".equals(optional(parameter));
  }

  public boolean flag(Parameter parameter) {
    ArgSpec match = match(parameter);
    if (match != null) {
      return match.<Boolean>getValue();
    }
    String word = variable(parameter);
    return switch (word == null ? "false" : word.strip().toLowerCase(Locale.ROOT)) {
      case "1", "true", "yes", "on" -> true;
      case "0", "false", "no", "off" -> false;
      default ->
          throw new UsageException(
              parameter.mention() + " must be true or false, not \"" + word + "\".");
    };
  }

  public @Nullable String optional(Parameter parameter) {
    ArgSpec match = match(parameter);
    return match == null ? variable(parameter) : Parser.unmasked(match.getValue());
  }

  public String required(Parameter parameter) {
    String value = optional(parameter);
    if (value == null || value.isEmpty()) {
      throw new UsageException(parameter.mention() + " is missing or empty; give it a value.");
    }
    return value;
  }

  /** Every value of a repeated option or of the remaining arguments. */
  public List<String> all(Parameter parameter) {
    ArgSpec match = match(parameter);
    List<String> values = new ArrayList<>();
    for (String value : match == null ? new String[0] : match.<String[]>getValue()) {
      values.add(Parser.unmasked(value));
    }
    return values;
  }

  /** As {@link #all}, for words that go to another program. One before {@code --} is a slip. */
  public List<String> afterDashes(Parameter parameter) {
    List<String> words = all(parameter);
    List<String> line = parsed.originalArgs();
    int dashes = line.indexOf("--");
    if (words.size() > (dashes < 0 ? 0 : line.size() - dashes - 1)) {
      throw new UsageException(
          "Unexpected argument '"
              + words.get(0)
              + "'. Quote text that has spaces, repeat an option for a list, and put a program after --.");
    }
    return words;
  }

  /** As {@link #all}, for names, which may also be joined by commas. */
  public List<String> names(Parameter parameter) {
    List<String> names = new ArrayList<>();
    for (String value : all(parameter)) {
      for (String name : value.split(",", -1)) {
        if (!name.isBlank()) {
          names.add(name.strip());
        }
      }
    }
    return names;
  }

  /** The value as an absolute path; null if there is none. */
  public @Nullable Path optionalPath(Parameter parameter) {
    return optional(parameter) == null ? null : path(parameter);
  }

  public Path path(Parameter parameter) {
    return resolve(parameter, required(parameter));
  }

  /**
   * One value of this parameter as an absolute path. No shell expands {@code ~/} for an MCP client.
   */
  public Path resolve(Parameter parameter, String value) {
    try {
      if (!value.equals("~") && !value.startsWith("~/")) {
        return environment.folder().resolve(value);
      }
      String home = environment.variable("HOME");
      return Path.of(home != null ? home : System.getProperty("user.home"), value.substring(1))
          .toAbsolutePath();
    } catch (InvalidPathException e) {
      throw new UsageException(parameter.mention() + " is not a path: " + e.getMessage());
    }
  }

  /** A positive length of time, given in seconds. */
  public @Nullable Duration seconds(Parameter parameter) {
    return read(parameter, (name, value) -> Checks.duration(name, Loose.seconds(name, value)));
  }

  public long integer(Parameter parameter, long least, long most, long absent) {
    Long given = read(parameter, (name, value) -> Loose.integer(name, value, least, most));
    return given == null ? absent : given;
  }

  public <E extends Enum<E>> @Nullable E optionalWord(Parameter parameter, Class<E> type) {
    return read(parameter, (name, value) -> Loose.word(name, value, type));
  }

  public <E extends Enum<E>> E word(Parameter parameter, Class<E> type) {
    required(parameter);
    return requireNonNull(optionalWord(parameter, type));
  }

  /** As {@link #names}, for constants: without repeats, and in their own order. */
  public <E extends Enum<E>> Set<E> words(Parameter parameter, Class<E> type) {
    try {
      return Fields.of(Map.of(parameter.name(), names(parameter))).words(parameter.name(), type);
    } catch (BoardException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  /** Reads a value with one of the library's checks, which gets the name to refuse it by. */
  public <T> @Nullable T read(Parameter parameter, BiFunction<String, String, T> check) {
    String value = optional(parameter);
    try {
      return value == null ? null : check.apply(parameter.mention(), value);
    } catch (BoardException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  /** Refuses a command line that has both. */
  public void exclusive(Parameter one, Parameter other) {
    if (has(one) && has(other)) {
      throw new UsageException(one.name() + " and " + other.name() + " do not go together.");
    }
  }

  private @Nullable String variable(Parameter parameter) {
    return parameter.variable() == null ? null : environment.variable(parameter.variable());
  }

  private @Nullable ArgSpec match(Parameter parameter) {
    if (parameter.isOption()) {
      return parsed.matchedOption(parameter.name());
    }
    for (ArgSpec argument : parsed.matchedPositionals()) {
      if (argument.paramLabel().equals(parameter.label())) {
        return argument;
      }
    }
    return null;
  }
}
