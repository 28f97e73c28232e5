package dev.agentlaunchpad.board.runner.internal.agent;

import dev.agentlaunchpad.board.runner.internal.Folders;
import dev.agentlaunchpad.board.runner.internal.process.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Asks a program something short before a run, such as its version. */
final class Probe {
  private static final Duration LIMIT = Duration.ofSeconds(30);

  private Probe() {}

  /** What it prints; empty if it is not installed or fails. */
  static Optional<String> output(List<String> words, Map<String, String> variables) {
    try {
      Path folder = Files.createTempDirectory("taskboard-probe");
      try {
        return output(new Launch(words, folder, variables));
      } finally {
        Folders.delete(folder);
      }
    } catch (IOException e) {
      return Optional.empty();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
  }

  private static Optional<String> output(Launch launch) throws IOException, InterruptedException {
    Path output = launch.folder().resolve("output");
    Process process =
        launch.builder().redirectErrorStream(true).redirectOutput(output.toFile()).start();
    try {
      process.getOutputStream().close();
      return process.waitFor(LIMIT.toMillis(), TimeUnit.MILLISECONDS) && process.exitValue() == 0
          ? Optional.of(Files.readString(output))
          : Optional.empty();
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }
}
