package dev.agentlaunchpad.board.runner;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.YamlTree;
import dev.agentlaunchpad.board.runner.internal.process.SecretMask;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The file {@code taskboard.yaml} at a project's top. The YAML library loads only if it has text.
 */
final class SettingsFile {
  private static final String NAME = "taskboard.yaml";
  private static final Pattern ASSIGNMENT =
      Pattern.compile("([\\w-]+)=['\"]?([^\\s'\"$][^\\s'\"]*)");

  private final Path file;
  private final String text;

  private SettingsFile(Path file, String text) {
    this.file = file;
    this.text = text;
  }

  static SettingsFile of(Path folder) {
    Path file = top(folder).resolve(NAME);
    try {
      // Text that is copied from a web page has no-break spaces, which a shell does not split at.
      String text = Files.readString(file).replaceFirst("^\uFEFF", "").replace('\u00A0', ' ');
      return new SettingsFile(file, text);
    } catch (NoSuchFileException e) {
      if (Files.exists(file.resolveSibling("taskboard.yml"))) {
        throw Checks.invalid("The settings are read from " + NAME + "; rename taskboard.yml.");
      }
      return new SettingsFile(file, "");
    } catch (CharacterCodingException e) {
      throw Checks.invalid(NAME + " is not UTF-8 text; save it with the encoding UTF-8.");
    } catch (IOException e) {
      throw Checks.invalid("Cannot read " + file + ": " + e.getMessage());
    }
  }

  /** The top of the checkout that holds this folder, or else the folder. */
  static Path top(Path folder) {
    for (Path top = folder.toAbsolutePath().normalize(); top != null; top = top.getParent()) {
      if (Files.exists(top.resolve(".git"))) {
        return top;
      }
    }
    return folder.toAbsolutePath();
  }

  static String place(int line) {
    return NAME + ", line " + line + ": ";
  }

  RunOptions options() {
    RunOptions options = RunOptions.NONE;
    Map<String, ?> tree = tree();
    for (String key : tree.keySet()) {
      RunOption<?> option = option(key);
      Object value = tree.get(key);
      if (value == null) {
        continue;
      }
      RunOption<?> rival = option.rival();
      if (options.has(option)) {
        throw refusal(List.of(key), option.key() + " is given twice.");
      }
      if (option == RunOption.AGENTS && value instanceof Map<?, ?>) {
        Loose.object(key, value).forEach((name, agent) -> checkAgent(key, name, agent));
      }
      RunOptions before = options;
      options = at(List.of(key), () -> before.with(option, value, file, line(List.of(key))));
      if (rival != null && isChosen(before, rival) && isChosen(options, option)) {
        throw refusal(List.of(key), rival.key() + " and " + option.key() + " do not go together.");
      }
    }
    return options;
  }

  /** Changes only the entries that differ, so that comments and the order stay. */
  List<String> save(RunOptions given, Path folder, Map<String, String> environment) {
    List<String> leftOut = new ArrayList<>();
    RunOptions safe = withoutSecrets(given, environment, leftOut);
    if (!file.equals(folder.toAbsolutePath().normalize().resolve(NAME))) {
      throw Checks.invalid(
          "Save the options from " + file.getParent() + ", where the paths in " + NAME + " start.");
    }
    RunOptions before = options();
    RunOptions after = before.overriddenBy(safe);
    SettingsFile edited = this;
    try {
      for (RunOption<?> option : RunOption.all()) {
        if (!entry(before, option).equals(entry(after, option))) {
          edited = edited.replacing(option, YamlTree.write(entry(after, option)));
        }
      }
      if (!entries(edited.options()).equals(entries(after))) {
        throw Checks.invalid("it would read differently.");
      }
      Files.writeString(file, edited.text);
    } catch (BoardException e) {
      throw Checks.invalid(
          NAME
              + " is laid out in a way that cannot be edited safely; write the options there yourself.");
    } catch (IOException e) {
      throw Checks.invalid("Cannot write " + file + ": " + e.getMessage());
    }
    return leftOut;
  }

  /** All that is given or has a default, as the file would have it, with secrets masked. */
  static Map<String, Object> shown(RunOptions options, Map<String, String> environment) {
    Map<String, Object> shown = new LinkedHashMap<>();
    for (RunOption<?> option : RunOption.all()) {
      Object value = options.get(option);
      if (value != null) {
        shown.put(
            option.key(), OptionValues.written(value, text -> mask(text, options, environment)));
      }
    }
    return shown;
  }

  private static RunOptions withoutSecrets(
      RunOptions given, Map<String, String> environment, List<String> leftOut) {
    RunOptions safe = RunOptions.NONE;
    Map<String, Object> shown = shown(given, environment);
    for (RunOption<?> option : RunOption.all()) {
      Object value = entry(given, option).get(option.key());
      if (value == null || option == RunOption.ENV) {
        continue;
      }
      if (value.equals(shown.get(option.key()))) {
        safe = safe.with(option, value);
      } else {
        leftOut.add(option.key());
      }
    }
    for (Map.Entry<String, String> variable : given.map(RunOption.ENV).entrySet()) {
      String value = variable.getValue();
      if (SecretMask.isSecret(variable.getKey())
          || !mask(value, given, environment).equals(value)) {
        leftOut.add(variable.getKey());
      } else {
        safe = safe.with(RunOption.ENV, Map.of(variable.getKey(), value));
      }
    }
    leftOut.replaceAll(
        name ->
            name
                + " is not saved, as it holds a secret. Programs get the variables that you export.");
    return safe;
  }

  static String mask(String text, RunOptions options, Map<String, String> environment) {
    return SecretMask.in(environment)
        .and(options.map(RunOption.ENV))
        .and(variablesIn(text))
        .mask(text);
  }

  /** A line may set a secret itself, as in {@code NPM_TOKEN=… npm ci}, or hold a URL's password. */
  static Map<String, String> variablesIn(String line) {
    Map<String, String> inline = new HashMap<>(Map.of("", line));
    ASSIGNMENT
        .matcher(line)
        .results()
        .forEach(found -> inline.put(found.group(1).replace('-', '_'), found.group(2)));
    return inline;
  }

  private SettingsFile replacing(RunOption<?> option, String entry) {
    String newline = text.contains("\r\n") ? "\r\n" : "\n";
    String lines = entry.stripTrailing().replace("\n", newline);
    for (String key : tree().keySet()) {
      if (option(key) == option) {
        YamlTree.Span span = requireNonNull(YamlTree.find(text, List.of(key)));
        String rest = text.substring(span.end());
        return new SettingsFile(
            file,
            text.substring(0, span.start())
                + lines
                + (entry.isEmpty() ? rest.stripLeading() : rest));
      }
    }
    return new SettingsFile(
        file, text + (text.isEmpty() || text.endsWith("\n") ? "" : newline) + lines + newline);
  }

  private static Map<String, Object> entry(RunOptions options, RunOption<?> option) {
    return options.has(option)
        ? Map.of(option.key(), OptionValues.written(options.value(option)))
        : Map.of();
  }

  private static List<Map<String, Object>> entries(RunOptions options) {
    return RunOption.all().stream().map(option -> entry(options, option)).toList();
  }

  private static boolean isChosen(RunOptions options, RunOption<?> option) {
    return options.has(option) && !options.value(option).equals(false);
  }

  private Map<String, ?> tree() {
    Object tree =
        text.isBlank()
            ? null
            : Checks.at(NAME, () -> requireNonNullElse(YamlTree.read(text), Map.of()));
    return tree == null
        ? Map.of()
        : Checks.at(
            NAME,
            () -> {
              if (!(tree instanceof Map<?, ?>)) {
                throw Loose.wrongType("it", "lines such as \"check: npm test\"", tree);
              }
              return Loose.object("it", tree);
            });
  }

  private RunOption<?> option(String key) {
    for (RunOption<?> option : RunOption.all()) {
      if (Loose.fold(option.key()).equals(Loose.fold(key))) {
        return option;
      }
    }
    throw refusal(
        List.of(key),
        OptionValues.unknown(key, "option", RunOption.all().stream().map(RunOption::key).toList()));
  }

  /** An agent is read by itself first, so that a refusal has the line that is at fault. */
  private void checkAgent(String key, String name, @Nullable Object agent) {
    if (agent instanceof Map<?, ?>) {
      Loose.object(name, agent)
          .forEach(
              (part, value) ->
                  at(
                      List.of(key, name, part),
                      () -> NamedAgents.part(part, requireNonNullElse(value, List.of()))));
    }
    at(List.of(key, name), () -> NamedAgents.definition(name, agent));
  }

  private <T> T at(List<String> keys, Supplier<T> reader) {
    try {
      return reader.get();
    } catch (BoardException e) {
      throw refusal(keys, e.message(parameter -> keys.get(keys.size() - 1)));
    }
  }

  private BoardException refusal(List<String> keys, String message) {
    return Checks.invalid(place(line(keys)) + message);
  }

  private int line(List<String> keys) {
    YamlTree.Span span = YamlTree.find(text, keys);
    return span == null ? 1 : span.line();
  }
}
