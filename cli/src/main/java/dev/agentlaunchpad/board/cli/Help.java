package dev.agentlaunchpad.board.cli;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.command.Group;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Parser;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import java.util.List;

/** The two lists of commands. {@link Parser} writes the help of a single command. */
final class Help {
  static final Parameter ALL = Parameter.flag("--all", "List every command.");

  /** As many as fit on a screen of 24 lines, in the order in which a newcomer needs them. */
  private static final List<String> EVERYDAY =
      List.of(
          "init",
          "plan",
          "add",
          "import",
          "run",
          "status",
          "list",
          "show",
          "logs",
          "approve",
          "reject",
          "unblock",
          "claim",
          "complete",
          "serve");

  private static final String HEAD =
      """
      Usage: taskboard COMMAND [OPTIONS]

      The board where coding agents find work, claim it under a lease and submit it.
      """;

  private Help() {}

  static String everyday(Commands commands) {
    List<Command> listed =
        EVERYDAY.stream().map(name -> requireNonNull(commands.find(name))).toList();
    return HEAD
        + listing(new Group("Everyday commands", listed))
        + """

        `taskboard COMMAND --help` explains a command, with examples.
        `taskboard help --all` lists every command, and the options that all take.
        """;
  }

  static String all(Commands commands, boolean colour) {
    StringBuilder page = new StringBuilder(HEAD);
    commands.groups().forEach(group -> page.append(listing(group)));
    return page
        + "\nOptions of every command:\n"
        + new Parser("taskboard", Syntax.of(), Commands.SHARED).sharedOptions(colour)
        + "\nExit status: 0 done, 1 refused or failed, 2 nothing to claim, 64 wrong usage.\n";
  }

  private static String listing(Group group) {
    StringBuilder listing = new StringBuilder("\n" + group.title() + ":\n");
    for (Command command : group.commands()) {
      listing.append(String.format("  %-16s %s\n", command.name(), command.summary()));
    }
    return listing.toString();
  }
}
