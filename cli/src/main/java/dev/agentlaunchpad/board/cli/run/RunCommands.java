package dev.agentlaunchpad.board.cli.run;

import dev.agentlaunchpad.board.cli.command.Group;

/** The commands that take a plan to its target branch. */
public final class RunCommands {
  private RunCommands() {}

  public static Group group() {
    return Group.of("Run a plan", new RunCommand(), new LogsCommand(), new ReportCommand());
  }
}
