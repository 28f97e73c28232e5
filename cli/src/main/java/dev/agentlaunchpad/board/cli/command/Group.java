package dev.agentlaunchpad.board.cli.command;

import java.util.List;

/** Commands that help lists together. */
public record Group(String title, List<Command> commands) {
  public static Group of(String title, Command... commands) {
    return new Group(title, List.of(commands));
  }
}
