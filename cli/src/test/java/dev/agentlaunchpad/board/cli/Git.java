package dev.agentlaunchpad.board.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Real repositories for tests. */
final class Git {
  private Git() {}

  /** A new repository with one commit. */
  static Path repository(Path folder) throws IOException, InterruptedException {
    Files.createDirectories(folder);
    run(folder, "init", "--quiet");
    run(folder, "config", "user.name", "agent-1");
    run(folder, "config", "user.email", "agent-1@example.com");
    run(folder, "config", "commit.gpgsign", "false");
    run(folder, "commit", "--quiet", "--allow-empty", "--message", "Start");
    return folder;
  }

  static String run(Path folder, String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of("git"));
    command.addAll(List.of(arguments));
    Process git =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(git.getInputStream().readAllBytes(), UTF_8).strip();
    assertThat(git.waitFor()).as(output).isZero();
    return output;
  }
}
