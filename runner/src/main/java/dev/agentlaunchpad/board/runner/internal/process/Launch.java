package dev.agentlaunchpad.board.runner.internal.process;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A program and its arguments, with the folder and the variables that it runs with. */
public record Launch(List<String> words, Path folder, Map<String, String> variables) {
  static final String SHELL = "/bin/sh";

  /** False on Windows, where a program is started directly and has no guard. */
  public static final boolean HAS_SHELL = Files.isExecutable(Path.of(SHELL));

  /** The words that put a program in a session of its own. macOS has perl, but no setsid. */
  private static final List<String> NEW_SESSION =
      onSystem("setsid")
          .map(List::of)
          .or(
              () ->
                  onSystem("perl")
                      .map(perl -> List.of(perl, "-MPOSIX", "-e", "setsid; exec @ARGV", "--")))
          .orElse(List.of());

  /** The words that run a line of the operator's. */
  public static List<String> shell(String line) {
    return List.of(SHELL, "-c", line);
  }

  /** The file that a shell in this folder would start for this word. */
  public static Optional<Path> find(String program, Path folder, Map<String, String> variables) {
    String places = program.contains("/") ? "" : variables.getOrDefault("PATH", "/usr/bin:/bin");
    return Stream.of(places.split(File.pathSeparator, -1))
        .map(place -> folder.resolve(place).resolve(program))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }

  public Launch with(String variable, String value) {
    Map<String, String> more = new HashMap<>(variables);
    // A variable cannot hold NUL.
    more.put(variable, value.replace("\0", ""));
    return new Launch(words, folder, more);
  }

  public Launch withArguments(List<String> more) {
    return new Launch(Stream.concat(words.stream(), more.stream()).toList(), folder, variables);
  }

  /** This launch as the arguments of a shell script, whose {@code $0} is the name. */
  Launch through(String script, String name) {
    List<String> all = new ArrayList<>(List.of(SHELL, "-c", script, name));
    all.addAll(words);
    return new Launch(all, folder, variables);
  }

  /** Starts out of the terminal's reach, so that Ctrl-C cuts nothing short behind our back. */
  public ProcessBuilder builder() {
    List<String> command = new ArrayList<>(NEW_SESSION);
    command.addAll(words);
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    Map<String, String> environment = builder.environment();
    environment.keySet().removeIf(name -> !variables.containsKey(name));
    variables.forEach(
        (name, value) -> {
          // An inherited value keeps its bytes only while it is left alone.
          if (!value.equals(environment.get(name))) {
            environment.put(name, value);
          }
        });
    return builder;
  }

  private static Optional<String> onSystem(String program) {
    return find(program, Path.of("/"), Map.of()).map(Path::toString);
  }
}
