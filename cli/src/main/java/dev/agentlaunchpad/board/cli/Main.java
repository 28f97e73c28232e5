package dev.agentlaunchpad.board.cli;

import dev.agentlaunchpad.board.cli.syntax.Environment;
import dev.agentlaunchpad.board.cli.syntax.WindowsCommandLine;
import dev.agentlaunchpad.board.cli.terminal.Terminal;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The entry point. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    noteJvm();
    Map<String, String> variables = new HashMap<>(System.getenv());
    List<String> words = List.of(args);
    if (File.separatorChar == '\\') {
      // Otherwise Java lets the quotes and the `&` in a program's arguments through unescaped.
      System.setProperty("jdk.lang.Process.allowAmbiguousCommands", "false");
      String line = variables.remove("TASKBOARD_COMMAND_LINE");
      words = line == null ? words : WindowsCommandLine.split(line);
    }
    Environment environment = new Environment(variables, Path.of("").toAbsolutePath());
    Terminal terminal = Terminal.ofProcess(environment.variables());
    // Standard output may carry a protocol, which a library's stray print would break.
    System.setOut(System.err);
    System.exit(new Cli(environment, terminal).run(words));
  }

  /** Tells the launcher which JVM its {@code java} starts, since an archive fits only one. */
  private static void noteJvm() {
    String note = System.getProperty("taskboard.jvmNote", "");
    Path actual = Path.of(System.getProperty("java.home"), "bin", "java");
    try {
      if (!note.isEmpty()
          && !Files.isSameFile(actual, Path.of(System.getProperty("taskboard.jvm")))) {
        Files.writeString(Path.of(note), actual + "\n");
      }
    } catch (IOException | InvalidPathException ignored) {
      // Without a cache a start is only slower.
    }
  }
}
