package dev.agentlaunchpad.board.cli.token;

import dev.agentlaunchpad.board.cli.command.Group;

/** This package's commands. */
public final class TokenCommands {
  private TokenCommands() {}

  public static Group group() {
    return Group.of(
        "Let agents in over HTTP",
        new AddTokenCommand(),
        new ListTokensCommand(),
        new RevokeTokenCommand());
  }
}
