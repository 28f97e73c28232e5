package dev.agentlaunchpad.board.cli.admin;

import dev.agentlaunchpad.board.cli.command.Group;

/** This package's commands. */
public final class AdminCommands {
  private AdminCommands() {}

  public static Group group() {
    return Group.of(
        "Look after the board",
        new ImportCommand(),
        new ExportCommand(),
        new SnapshotCommand(),
        new RestoreCommand(),
        new MigrateCommand(),
        new PopulateCommand(),
        new FixturesCommand(),
        new ResetCommand(),
        new ReapCommand(),
        new DeleteCommand(),
        new InspectStateCommand(),
        new HealthcheckCommand());
  }
}
