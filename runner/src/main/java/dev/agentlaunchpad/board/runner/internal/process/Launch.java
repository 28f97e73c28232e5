package dev.agentlaunchpad.board.runner.internal.process;

import static java.util.function.Predicate.not;

import dev.agentlaunchpad.board.internal.Checks;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A program and its arguments, with the folder and the variables that it runs with. */
public record Launch(List<String> words, Path folder, Map<String, String> variables) {
  static final String SHELL = "/bin/sh";

  /** False on Windows, where a program is started directly and has no guard. */
  public static final boolean HAS_SHELL = File.separatorChar == '/' && new File(SHELL).canExecute();

  /** The words that put a program in a session of its own. macOS has perl, but no setsid. */
  private static final List<String> NEW_SESSION =
      onSystem("setsid")
          .map(List::of)
          .or(
              () ->
                  onSystem("perl")
                      .map(perl -> List.of(perl, "-MPOSIX", "-e", "setsid; exec @ARGV", "--")))
          .orElse(List.of());

  public static void requireShell() {
    if (!HAS_SHELL) {
      throw Checks.invalid(
          "Runs, with their plans, logs and diffs, need /bin/sh; on Windows, use WSL.");
    }
  }

  /** The words that run a line of the operator's. */
  public static List<String> shell(String line) {
    return List.of(SHELL, "-c", line);
  }

  /** The file that a shell in this folder would start for this word. */
  public static Optional<Path> find(String program, Path folder, Map<String, String> variables) {
    String places = program.contains("/") ? "" : variables.getOrDefault("PATH", "/usr/bin:/bin");
    return Stream.of(places.split(":", -1))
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

  /** Runs it with its streams in files, and gives its status. */
  public int run(@Nullable Path in, Path out, Path err, Duration limit) throws IOException {
    ProcessBuilder builder = builder().redirectOutput(out.toFile()).redirectError(err.toFile());
    Process process = (in == null ? builder : builder.redirectInput(in.toFile())).start();
    process.getOutputStream().close();
    process.onExit().completeOnTimeout(process, limit.toMillis(), TimeUnit.MILLISECONDS).join();
    if (process.isAlive()) {
      process.descendants().forEach(ProcessHandle::destroy);
      process.destroy();
    }
    return process.onExit().join().exitValue();
  }

  /** Starts out of the terminal's reach, so that Ctrl-C cuts nothing short behind our back. */
  public ProcessBuilder builder() {
    List<String> command = new ArrayList<>(NEW_SESSION);
    command.addAll(words);
    if (!HAS_SHELL) {
      command.set(0, onWindows(words.get(0)));
    }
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

  /** Windows itself looks only for an {@code .exe}, and npm installs programs as {@code .cmd}. */
  private String onWindows(String program) {
    Map<String, String> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    anyCase.putAll(variables);
    boolean isBare = new File(program).getParent() == null;
    String places = isBare ? anyCase.getOrDefault("PATH", "").replace("\"", "") : ".";
    for (String place : Stream.of(places.split(";", -1)).filter(not(String::isEmpty)).toList()) {
      for (String extension : List.of(".com", ".exe", ".bat", ".cmd", "")) {
        File file = within(within(folder.toFile(), place), program + extension);
        if (file.getName().contains(".") && file.isFile()) {
          return file.getPath();
        }
      }
    }
    return program;
  }

  /** Unlike a {@link Path}, a file takes the malformed names that a {@code PATH} may hold. */
  private static File within(File folder, String name) {
    return new File(name).isAbsolute() ? new File(name) : new File(folder, name);
  }

  private static Optional<String> onSystem(String program) {
    return HAS_SHELL ? find(program, Path.of("/"), Map.of()).map(Path::toString) : Optional.empty();
  }
}
