package dev.agentlaunchpad.board.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.command.Group;
import dev.agentlaunchpad.board.cli.settings.Settings;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Environment;
import dev.agentlaunchpad.board.cli.syntax.Parser;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.syntax.UsageException;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Terminal;
import dev.agentlaunchpad.board.operations.Payloads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;

/** Runs one command line. Whatever goes wrong becomes one line on stderr and an exit status. */
public final class Cli {
  private static final String ABOUT =
      "The board where coding agents find work, claim it under a lease and submit it.";

  private final Commands commands = new Commands();
  private final Environment environment;
  private final Terminal terminal;

  public Cli(Environment environment, Terminal terminal) {
    this.environment = environment;
    this.terminal = terminal;
  }

  /** Returns the exit status. */
  public int run(List<String> words) {
    try {
      int status = dispatch(words);
      terminal.out().flush();
      return status;
    } catch (UsageException e) {
      terminal.error(String.valueOf(e.getMessage()));
      return Command.WRONG_USAGE;
    } catch (BoardException e) {
      terminal.error(e.getMessage() + " [" + e.code() + "]");
    } catch (IOException e) {
      terminal.error(describe(e));
    } catch (UncheckedIOException e) {
      terminal.error(e.getMessage() + ": " + describe(requireNonNull(e.getCause())));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      terminal.error("Interrupted.");
    } catch (OutOfMemoryError e) {
      terminal.error("Out of memory. Give Java more, as in TASKBOARD_JAVA_OPTS=-Xmx4g.");
    } catch (RuntimeException e) {
      terminal.error("A fault in Taskboard: " + e + " [" + ErrorCode.INTERNAL_ERROR + "]");
    }
    return Command.FAILED;
  }

  private int dispatch(List<String> given) throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(given);
    if (!words.isEmpty() && words.get(0).equals("help")) {
      words.set(0, Parser.HELP.name());
    }
    Commands.Choice choice = commands.choose(words);
    if (choice == null) {
      return runWithoutCommand(words);
    }
    Command command = choice.command();
    Parser parser = Commands.parser(command);
    Arguments arguments = parser.parse(choice.words(), environment);
    if (arguments.has(Parser.HELP)) {
      terminal.out().verbatim(parser.help(command.summary(), "", terminal.out().hasColour()));
      return Command.DONE;
    }
    return arguments.has(Parser.VERSION) ? printVersion() : run(command, arguments);
  }

  private int run(Command command, Arguments arguments) throws IOException, InterruptedException {
    try (Call call =
        DaggerCallComponent.factory().create(arguments, environment, terminal).call()) {
      return command.run(call);
    } catch (BoardException refusal) {
      BoardException e = Settings.namingSettings(refusal);
      if (arguments.flag(Call.JSON)) {
        terminal.out().line(Payloads.json(Payloads.error(e)));
      }
      terminal.out().flush();
      throw e;
    }
  }

  private int runWithoutCommand(List<String> words) {
    Syntax syntax =
        Syntax.of()
            .details(
                "`taskboard COMMAND --help` explains each command. Exit status: 0 done, 1 refused or failed, 2 nothing to claim, 64 wrong usage.")
            .example("init")
            .example("list --tasks examples/tasks.json")
            .example("claim --agent agent-1")
            .example("serve --tools worker");
    Arguments arguments =
        new Parser("taskboard", syntax, Commands.SHARED).parse(words, environment);
    if (arguments.has(Parser.VERSION)) {
      return printVersion();
    }
    boolean asked = arguments.has(Parser.HELP);
    if (!asked && !words.isEmpty()) {
      throw new UsageException("Give a command, such as list. See `taskboard --help`.");
    }
    Output out = asked ? terminal.out() : terminal.err();
    out.verbatim(
        new Parser("taskboard COMMAND", syntax, Commands.SHARED)
            .help(ABOUT, listing(), out.hasColour()));
    out.flush();
    return asked ? Command.DONE : Command.WRONG_USAGE;
  }

  private String listing() {
    StringBuilder listing = new StringBuilder();
    for (Group group : commands.groups()) {
      listing.append('\n').append(group.title()).append(":\n");
      for (Command command : group.commands()) {
        listing.append(String.format("  %-16s %s\n", command.name(), command.summary()));
      }
    }
    return listing.toString();
  }

  private int printVersion() {
    String version = Cli.class.getPackage().getImplementationVersion();
    terminal.out().line("taskboard " + requireNonNullElse(version, "(not packaged)"));
    return Command.DONE;
  }

  private static String describe(IOException e) {
    if (e instanceof NoSuchFileException) {
      return e.getMessage() + ": no such file";
    }
    if (e instanceof AccessDeniedException) {
      return e.getMessage() + ": permission denied";
    }
    if (e instanceof FileAlreadyExistsException) {
      return e.getMessage() + ": a file is in the way";
    }
    return String.valueOf(e.getMessage());
  }
}
