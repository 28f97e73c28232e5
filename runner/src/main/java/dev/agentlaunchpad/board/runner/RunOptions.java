package dev.agentlaunchpad.board.runner;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.BoardException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * Values for some of the {@linkplain RunOption options} of a run. Immutable.
 *
 * <pre>{@code
 * Runner.builder(board, project).options(RunOptions.read(project)).jobs(2).build();
 * }</pre>
 */
public final class RunOptions {
  /** No option is given. */
  public static final RunOptions NONE = new RunOptions(Map.of());

  /** A value that has been read, and the file and line that it is from, if any. */
  private record Given(Object value, @Nullable Path file, int line) {}

  private final Map<RunOption<?>, Given> values;

  private RunOptions(Map<RunOption<?>, Given> values) {
    this.values = values;
  }

  /**
   * Reads {@code taskboard.yaml} at the top of the project that holds this folder, if it is there.
   *
   * @throws BoardException with the line, if a key or a value will not do
   */
  public static RunOptions read(Path folder) {
    return SettingsFile.of(folder).options();
  }

  /** These and one more, whose value is text, a list or a map, as in the file. */
  public RunOptions with(RunOption<?> option, Object value) {
    return with(option, value, null, 0);
  }

  RunOptions with(RunOption<?> option, Object value, @Nullable Path file, int line) {
    Map<RunOption<?>, Given> all = new HashMap<>(values);
    put(all, option, new Given(option.read(value), file, line));
    return new RunOptions(all);
  }

  /** Both, where the others win. Variables and named agents are replaced one by one. */
  public RunOptions overriddenBy(RunOptions others) {
    Map<RunOption<?>, Given> all = new HashMap<>(values);
    List<String> words = others.list(RunOption.COMMAND);
    // The words after -- are a program, or else more arguments for the agent that they came with.
    if (others.get(RunOption.WITH) != null) {
      all.remove(RunOption.COMMAND);
    } else if (!words.isEmpty() && !words.get(0).startsWith("-")) {
      all.remove(RunOption.WITH);
    }
    others.values.forEach((option, given) -> put(all, option, given));
    return new RunOptions(all);
  }

  /**
   * Writes these into the project's {@code taskboard.yaml}, keeping all else that it has.
   *
   * @param environment the variables whose secrets must not be written
   * @return a sentence on each value that was left out as a secret
   */
  public List<String> save(Path folder, Map<String, String> environment) {
    return SettingsFile.of(folder).save(this, folder, environment);
  }

  /** Where the workspaces lie, for a run from this folder with these variables. */
  public Path workspaces(Path folder, Map<String, String> environment) {
    String given = get(RunOption.WORKSPACES);
    if (given == null) {
      return Runner.defaultWorkspaces(environment);
    }
    String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
    return base(RunOption.WORKSPACES, folder)
        .resolve(given.replaceFirst("^~(?=/|$)", Matcher.quoteReplacement(home)));
  }

  /**
   * Spells a {@linkplain BoardException#message parameter} as its flag, or its place in the file.
   */
  public String mention(String parameter) {
    for (RunOption<?> option : RunOption.all()) {
      if (option.call().equals(parameter)) {
        Given given = values.get(option);
        if (given != null && given.file != null) {
          return SettingsFile.place(given.line) + option.key();
        }
        return option == RunOption.COMMAND ? "-- PROGRAM" : "--" + option.key();
      }
    }
    return parameter.equals("Builder.machine") ? "--agent" : parameter;
  }

  /** The value or the default; null if there is neither. */
  @SuppressWarnings("unchecked") // The option has read it.
  public <T> @Nullable T get(RunOption<T> option) {
    Given given = values.get(option);
    return given == null ? option.fallback() : (T) given.value;
  }

  /** The value of an option that has a default. */
  public <T> T value(RunOption<T> option) {
    return requireNonNull(get(option));
  }

  boolean has(RunOption<?> option) {
    return values.containsKey(option);
  }

  /** Whether a flag is set. */
  public boolean isOn(RunOption<Boolean> flag) {
    return requireNonNullElse(get(flag), false);
  }

  /** The values of a repeatable option, which may be none. */
  public List<String> list(RunOption<List<String>> option) {
    return requireNonNullElse(get(option), List.of());
  }

  <V> Map<String, V> map(RunOption<Map<String, V>> option) {
    return requireNonNullElse(get(option), Map.of());
  }

  /**
   * Where the option's relative paths start: at the file that it is from, or else at this folder.
   */
  Path base(RunOption<?> option, Path folder) {
    Given given = values.get(option);
    return given == null || given.file == null ? folder : requireNonNull(given.file.getParent());
  }

  private static void put(Map<RunOption<?>, Given> all, RunOption<?> option, Given given) {
    Given before = all.put(option, given);
    if (before != null && before.value instanceof Map<?, ?> old) {
      Map<Object, Object> merged = new LinkedHashMap<>(old);
      merged.putAll((Map<?, ?>) given.value);
      all.put(option, new Given(merged, before.file, before.line));
    }
    if (!given.value.equals(false)) {
      all.remove(option.rival());
    }
  }
}
