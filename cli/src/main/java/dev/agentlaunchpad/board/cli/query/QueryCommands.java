package dev.agentlaunchpad.board.cli.query;

import dev.agentlaunchpad.board.cli.command.Group;

/** This package's commands. */
public final class QueryCommands {
  private QueryCommands() {}

  public static Group group() {
    return Group.of(
        "Look",
        new ListCommand(),
        new StatusCommand(),
        new ShowCommand(),
        new NextCommand(),
        new SearchCommand(),
        new BoardCommand(),
        new GraphCommand(),
        new EventsCommand(),
        new AgentsCommand(),
        new SharesCommand(),
        new TransitionsCommand());
  }
}
