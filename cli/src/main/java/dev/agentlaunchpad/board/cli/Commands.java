package dev.agentlaunchpad.board.cli;

import dev.agentlaunchpad.board.cli.admin.AdminCommands;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.command.Group;
import dev.agentlaunchpad.board.cli.planner.PlannerCommands;
import dev.agentlaunchpad.board.cli.query.QueryCommands;
import dev.agentlaunchpad.board.cli.run.RunCommands;
import dev.agentlaunchpad.board.cli.serve.ServeCommand;
import dev.agentlaunchpad.board.cli.settings.Settings;
import dev.agentlaunchpad.board.cli.setup.CheckCommand;
import dev.agentlaunchpad.board.cli.setup.InitCommand;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Parser;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.syntax.UsageException;
import dev.agentlaunchpad.board.cli.token.TokenCommands;
import dev.agentlaunchpad.board.cli.work.WorkCommand;
import dev.agentlaunchpad.board.cli.worker.WorkerCommands;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Every command, and which one a command line asks for. */
final class Commands {
  /** The options of every command. */
  static final List<Parameter> SHARED = shared();

  /** The first words of the names that have two. */
  private static final List<String> PARENTS = List.of("agents", "token");

  /**
   * A group is built only when a search reaches it, as each of its commands costs start-up time.
   */
  private final List<Supplier<Group>> groups =
      List.of(
          this::start,
          RunCommands::group,
          QueryCommands::group,
          WorkerCommands::group,
          PlannerCommands::group,
          AdminCommands::group,
          TokenCommands::group);

  /** A command, and the command line without its name. */
  record Choice(Command command, List<String> words) {}

  List<Group> groups() {
    return groups.stream().map(Supplier::get).toList();
  }

  private Group start() {
    return Group.of(
        "Start",
        new InitCommand(),
        new ServeCommand(),
        new WorkCommand(),
        new CheckCommand(),
        new CompletionCommand(this));
  }

  List<Command> all() {
    List<Command> commands = new ArrayList<>();
    for (Group group : groups()) {
      commands.addAll(group.commands());
    }
    return commands;
  }

  /** The command named by the first word that is no option's value; null if no word is left. */
  @Nullable Choice choose(List<String> words) {
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      String before = i == 0 ? "" : words.get(i - 1);
      if (word.startsWith("-") || (i > 0 && Syntax.of().and(SHARED).takesValue(before))) {
        continue;
      }
      Command nested =
          i + 1 < words.size() && PARENTS.contains(word)
              ? find(word + " " + words.get(i + 1))
              : null;
      Command command = nested == null ? find(word) : nested;
      if (command != null && !(i > 0 && command.syntax().takesValue(before))) {
        List<String> rest = new ArrayList<>(words);
        rest.subList(i, i + (nested == null ? 1 : 2)).clear();
        return new Choice(command, rest);
      }
      if (all().stream().noneMatch(other -> other.syntax().takesValue(before))) {
        throw unknown(word);
      }
    }
    return null;
  }

  static Parser parser(Command command) {
    return new Parser("taskboard " + command.name(), command.syntax(), SHARED);
  }

  @Nullable Command find(String name) {
    for (Supplier<Group> group : groups) {
      for (Command command : group.get().commands()) {
        if (command.name().equals(name)) {
          return command;
        }
      }
    }
    return null;
  }

  private UsageException unknown(String word) {
    List<String> close =
        all().stream()
            .map(Command::name)
            .filter(name -> resembles(word.toLowerCase(Locale.ROOT), name))
            .toList();
    String guess = close.isEmpty() ? "" : " Did you mean " + String.join(" or ", close) + "?";
    return new UsageException(
        "Unknown command '" + word + "'." + guess + " See `taskboard help --all`.");
  }

  /** A start, a tool's longer name, or nearly the same letters, as after a slip of the fingers. */
  private static boolean resembles(String word, String name) {
    long foreign = word.chars().filter(letter -> name.indexOf(letter) < 0).count();
    long absent = name.chars().filter(letter -> word.indexOf(letter) < 0).count();
    return word.length() > 1
        && (name.startsWith(word)
            || word.startsWith(name)
            || (word.equals("stop") && (name.equals("block") || name.equals("pause")))
            || name.endsWith(" " + word)
            || (word.charAt(0) == name.charAt(0) && foreign + absent <= 1));
  }

  private static List<Parameter> shared() {
    List<Parameter> shared = new ArrayList<>(List.of(Call.AGENT, Call.JSON));
    shared.addAll(Settings.ALL);
    shared.add(Parser.HELP);
    shared.add(Parser.VERSION);
    return List.copyOf(shared);
  }
}
