package dev.agentlaunchpad.board.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.settings.Settings;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Environment;
import dev.agentlaunchpad.board.cli.syntax.Parser;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.syntax.UsageException;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Terminal;
import dev.agentlaunchpad.board.internal.Json;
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
      terminal.error(e.withoutAdvice().message(Settings::spell) + " [" + e.code() + "]");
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
      terminal.out().verbatim(parser.help(command.summary(), terminal.out().hasColour()));
      return Command.DONE;
    }
    return arguments.has(Parser.VERSION) ? printVersion() : run(command, arguments);
  }

  private int run(Command command, Arguments arguments) throws IOException, InterruptedException {
    try (Call call =
        DaggerCallComponent.factory().create(arguments, environment, terminal).call()) {
      return command.run(call);
    } catch (BoardException e) {
      if (arguments.flag(Call.JSON)) {
        BoardException spelt = new BoardException(e.code(), e.message(Settings::spell), e);
        terminal.out().line(Json.text(Payloads.error(spelt)));
      }
      terminal.out().flush();
      throw e;
    }
  }

  private int runWithoutCommand(List<String> words) {
    Arguments arguments =
        new Parser("taskboard", Syntax.of(Help.ALL), Commands.SHARED).parse(words, environment);
    if (arguments.has(Parser.VERSION)) {
      return printVersion();
    }
    boolean asked = arguments.has(Parser.HELP);
    if (!asked && !words.isEmpty()) {
      throw new UsageException("Give a command, such as list. See `taskboard --help`.");
    }
    Output out = asked ? terminal.out() : terminal.err();
    out.verbatim(
        arguments.flag(Help.ALL) ? Help.all(commands, out.hasColour()) : Help.everyday(commands));
    out.flush();
    return asked ? Command.DONE : Command.WRONG_USAGE;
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
