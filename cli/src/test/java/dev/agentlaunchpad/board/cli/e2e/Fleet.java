package dev.agentlaunchpad.board.cli.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.cli.LauncherCache;
import dev.agentlaunchpad.board.internal.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One board, and the real processes that a test starts on it through the launcher. */
final class Fleet implements AutoCloseable {
  static final Path ROOT = Path.of(System.getProperty("taskboard.root")).normalize();
  static final String LAUNCHER = ROOT.resolve("bin/taskboard").toString();
  static final String COMMIT = "0123456789abcdef0123456789abcdef01234567";

  final Map<String, String> variables = new HashMap<>();
  private final Path folder;
  private final List<Process> started = new CopyOnWriteArrayList<>();

  Fleet(Path folder, StoreKind store) {
    this.folder = folder;
    variables.put("PATH", System.getenv("PATH"));
    variables.put("JAVA_HOME", System.getProperty("java.home"));
    variables.put("XDG_CACHE_HOME", LauncherCache.folder());
    variables.putAll(store.variables(folder));
  }

  /** Gives the board a tasks file of t0, t1…, each with the dependencies given for its number. */
  Fleet withTasks(int count, Function<Integer, List<String>> dependencies) throws IOException {
    List<Object> tasks =
        IntStream.range(0, count)
            .<Object>mapToObj(
                i ->
                    Map.of(
                        "id", "t" + i, "title", "Task " + i, "depends_on", dependencies.apply(i)))
            .toList();
    variables.put(
        "TASKS_FILE",
        Files.writeString(folder.resolve("tasks.json"), Json.compact(tasks)).toString());
    return this;
  }

  Fleet withSmallHeap() {
    variables.merge("TASKBOARD_JAVA_OPTS", " -Xmx96m", String::concat);
    return this;
  }

  Server serve(String... arguments) throws IOException {
    return new Server(
        start(Stream.concat(Stream.of("serve"), Stream.of(arguments)).toArray(String[]::new)));
  }

  /** A server that a class of the tests wires up from the product's jar. */
  Server serve(Class<?> main) throws IOException {
    String classes =
        ROOT.resolve("cli/target/taskboard.jar")
            + File.pathSeparator
            + ROOT.resolve("cli/target/test-classes");
    return new Server(
        spawn(
            List.of(
                variables.get("JAVA_HOME") + "/bin/java",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-XX:SharedArchiveFile=" + LauncherCache.archive(),
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                classes,
                main.getName())));
  }

  /** Runs a command that has to succeed, and returns what it printed. */
  String run(String... arguments) throws IOException, InterruptedException {
    Process process = start(arguments);
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  /** Runs a function for each number at once, and returns the results in order. */
  static <T> List<T> atOnce(int count, Racer<T> racer) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(count);
    try {
      List<T> results = new ArrayList<>();
      for (Future<T> result :
          pool.invokeAll(
              IntStream.range(0, count).<Callable<T>>mapToObj(i -> () -> racer.run(i)).toList())) {
        results.add(result.get());
      }
      return results;
    } finally {
      pool.shutdownNow();
    }
  }

  interface Racer<T> {
    T run(int index) throws Exception;
  }

  /** What all the processes have written on stderr. */
  String errors() throws IOException {
    return Files.readString(folder.resolve("stderr.log"));
  }

  Process start(String... arguments) throws IOException {
    return spawn(Stream.concat(Stream.of(LAUNCHER), Stream.of(arguments)).toList());
  }

  Process spawn(List<String> command) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command);
    builder
        .directory(folder.toFile())
        .redirectError(ProcessBuilder.Redirect.appendTo(folder.resolve("stderr.log").toFile()));
    builder.environment().clear();
    builder.environment().putAll(variables);
    Process process = builder.start();
    started.add(process);
    return process;
  }

  void killAll() {
    started.forEach(process -> process.destroyForcibly().onExit().join());
  }

  @Override
  public void close() {
    killAll();
  }
}
