package dev.agentlaunchpad.board.cli;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Parser;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import java.util.Comparator;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

final class CompletionCommand extends Command {
  private static final Parameter SHELL =
      Parameter.optionalArgument("SHELL", "bash or zsh, which share one script.");

  private enum Shell {
    BASH,
    ZSH
  }

  private final Commands commands;

  CompletionCommand(Commands commands) {
    super("completion", "Print the completion script for bash and zsh.");
    this.commands = commands;
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(SHELL)
        .example("completion > ~/.local/share/bash-completion/completions/taskboard");
  }

  @Override
  public int run(Call call) {
    call.arguments().optionalWord(SHELL, Shell.class);
    CommandSpec root = new Parser("taskboard", Syntax.of(), Commands.SHARED).model();
    List<Command> parentsFirst = commands.all();
    parentsFirst.sort(Comparator.comparing(Command::name));
    for (Command command : parentsFirst) {
      String[] path = command.name().split(" ", -1);
      if (path.length > 1 && !root.subcommands().containsKey(path[0])) {
        root.addSubcommand(path[0], CommandSpec.create());
      }
      CommandSpec parent =
          path.length == 1
              ? root
              : requireNonNull(root.subcommands().get(path[0])).getCommandSpec();
      String name = path[path.length - 1];
      parent.addSubcommand(name, new Parser(name, command.syntax(), Commands.SHARED).model());
    }
    call.out().verbatim(AutoComplete.bash("taskboard", new CommandLine(root)));
    return DONE;
  }
}
