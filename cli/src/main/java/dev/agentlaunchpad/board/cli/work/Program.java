package dev.agentlaunchpad.board.cli.work;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.impl.BoardFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** The user's program, with the folder and the variables that it runs with. */
record Program(List<String> words, Path folder, Map<String, String> variables) {
  private static final long GIT_SECONDS = 30;

  String name() {
    return words.get(0);
  }

  Process start(String taskId) throws IOException {
    ProcessBuilder builder = builder(words).redirectOutput(ProcessBuilder.Redirect.INHERIT);
    // A variable cannot hold NUL; the brief on stdin has the id as it is.
    builder.environment().put("TASKBOARD_TASK_ID", taskId.replace("\0", ""));
    return builder.start();
  }

  /** The commit checked out in the folder; empty outside git and before the first commit. */
  Optional<String> head() throws IOException, InterruptedException {
    Optional<Path> top = BoardFolder.workTreeOf(folder);
    if (top.isEmpty()) {
      return Optional.empty();
    }
    Process git =
        builder(List.of("git", "rev-parse", "--quiet", "--verify", "HEAD"))
            .directory(top.get().toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    if (!git.waitFor(GIT_SECONDS, TimeUnit.SECONDS)) {
      git.destroyForcibly();
      throw new IOException("git did not name the HEAD of " + folder + " in time");
    }
    try (InputStream answer = git.getInputStream()) {
      return Optional.of(new String(answer.readAllBytes(), UTF_8).strip())
          .filter(hash -> !hash.isEmpty());
    }
  }

  private ProcessBuilder builder(List<String> command) {
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    Map<String, String> environment = builder.environment();
    variables.forEach(
        (name, value) -> {
          // An inherited value keeps its bytes only while it is left alone.
          if (!value.equals(environment.get(name))) {
            environment.put(name, value);
          }
        });
    // The launcher sets LC_ALL for the JVM's sake, and passes on what it was.
    String locale = System.getProperty("taskboard.locale");
    if (locale != null) {
      environment.compute("LC_ALL", (name, ours) -> locale.isEmpty() ? null : locale);
    }
    return builder;
  }
}
