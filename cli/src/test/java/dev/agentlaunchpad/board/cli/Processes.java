package dev.agentlaunchpad.board.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** Real processes with a bare environment, all ended when this is closed. */
final class Processes implements AutoCloseable {
  static final Path ROOT = Path.of(System.getProperty("taskboard.root")).normalize();
  static final String LAUNCHER = ROOT.resolve("bin/taskboard").toString();

  final Map<String, String> variables =
      new HashMap<>(
          Map.of(
              "PATH",
              System.getenv("PATH"),
              "JAVA_HOME",
              System.getProperty("java.home"),
              "XDG_CACHE_HOME",
              LauncherCache.folder()));
  private final Path logs;
  private final List<Process> started = new ArrayList<>();

  record Running(Process process, Path out, Path err) {
    Shell.Result finish() throws IOException, InterruptedException {
      return new Shell.Result(process.waitFor(), Files.readString(out), Files.readString(err));
    }
  }

  Processes(Path logs) {
    this.logs = logs;
  }

  Running start(Path folder, String... command) throws IOException {
    Path out = Files.createTempFile(logs, "out", "");
    Path err = Files.createTempFile(logs, "err", "");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().clear();
    builder.environment().putAll(variables);
    Process process = builder.start();
    started.add(process);
    return new Running(process, out, err);
  }

  /** Runs a shell script, in which $0 is the launcher. */
  Shell.Result script(Path folder, String script) throws IOException, InterruptedException {
    return start(folder, "sh", "-c", script, LAUNCHER).finish();
  }

  /** Returns once the condition holds; the test's timeout bounds the wait. */
  static void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(25);
    }
  }

  @Override
  public void close() {
    for (Process process : started) {
      // The id of a process that has ended may be a stranger's by now, with children of its own.
      if (process.isAlive()) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
      }
      process.destroyForcibly();
    }
  }
}
