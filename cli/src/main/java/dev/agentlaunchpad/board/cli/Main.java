package dev.agentlaunchpad.board.cli;

import dev.agentlaunchpad.board.cli.syntax.Environment;
import dev.agentlaunchpad.board.cli.terminal.Terminal;
import java.nio.file.Path;
import java.util.List;

/** The entry point. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    Environment environment = new Environment(System.getenv(), Path.of("").toAbsolutePath());
    Terminal terminal = Terminal.ofProcess(environment.variables());
    // Standard output may carry a protocol, which a library's stray print would break.
    System.setOut(System.err);
    System.exit(new Cli(environment, terminal).run(List.of(args)));
  }
}
