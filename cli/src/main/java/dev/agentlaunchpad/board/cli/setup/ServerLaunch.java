package dev.agentlaunchpad.board.cli.setup;

import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.serve.ServeCommand;
import dev.agentlaunchpad.board.cli.settings.BoardLocation;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Environment;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.SecretDigests;
import dev.agentlaunchpad.board.mcp.ToolSelection;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * How a client starts a server on this board, from whatever folder and with no shell.
 *
 * @param variables those that the server needs from the client's environment
 */
record ServerLaunch(List<String> commandLine, List<String> variables, ToolSelection tools) {
  static final String PASSWORD = "PGPASSWORD";
  static final String USUAL_TOOLS = "worker,split,file_task,add_tasks";

  /** The options of {@code serve} that {@code init} takes and passes on. */
  static final List<Parameter> OPTIONS =
      List.of(
          Parameter.option(
              ServeCommand.TOOLS.name(),
              "SELECTION",
              "The tools that agents get, as for serve. Default: " + USUAL_TOOLS + "."),
          ServeCommand.KEEP_ALIVE,
          ServeCommand.BIND_LEASES);

  /** The launcher's variables, and those by which {@code run} and {@code work} name their agent. */
  private static final List<String> VARIABLES =
      List.of(
          "JAVA_HOME",
          "TASKBOARD_JAVA_OPTS",
          "XDG_CACHE_HOME",
          "TASKBOARD_AGENT",
          "TASKBOARD_TASK_ID",
          SecretDigests.VARIABLE);

  /** The words after {@code serve} that say how to serve. Refuses what {@code serve} would. */
  static List<String> options(Call call) {
    Arguments arguments = call.arguments();
    boolean choosesTools = ServeCommand.tools(arguments) != null;
    List<String> words = new ArrayList<>();
    words.addAll(
        List.of("--tools", choosesTools ? arguments.required(ServeCommand.TOOLS) : USUAL_TOOLS));
    // The variable names the person at this shell, and not the agents.
    words.addAll(List.of("--agent", arguments.has(Call.AGENT) ? call.agent() : ServeCommand.AUTO));
    if (ServeCommand.keepAlive(arguments) != null) {
      String ceiling =
          arguments.isBare(ServeCommand.KEEP_ALIVE)
              ? ""
              : "=" + arguments.required(ServeCommand.KEEP_ALIVE);
      words.add(ServeCommand.KEEP_ALIVE.name() + ceiling);
    }
    if (arguments.flag(ServeCommand.BIND_LEASES)) {
      words.add(ServeCommand.BIND_LEASES.name());
    }
    words.addAll(call.settings().asFlags());
    return words;
  }

  static ServerLaunch of(List<String> options, BoardLocation location, Environment environment) {
    List<String> words =
        new ArrayList<>(List.of(System.getProperty("taskboard.launcher", "taskboard"), "serve"));
    words.addAll(options);
    if (location.tasksFile() != null) {
      words.addAll(List.of("--tasks", location.tasksFile().toString()));
    }
    String state = location.state();
    boolean isUrl = state != null && Checks.isUrl(state);
    if (state != null) {
      words.addAll(List.of("--state", isUrl ? withoutPassword(state) : state));
    }
    if (location.boardName() != null) {
      words.addAll(List.of("--board", location.boardName()));
    }
    Set<String> variables = new LinkedHashSet<>(VARIABLES);
    if (isUrl) {
      variables.add(PASSWORD);
      environment.variables().keySet().stream()
          .filter(name -> name.matches("PG[A-Z]+"))
          .sorted()
          .forEach(variables::add);
    }
    ToolSelection tools = ToolSelection.parse(options.get(options.indexOf("--tools") + 1));
    return new ServerLaunch(words, List.copyOf(variables), tools);
  }

  String program() {
    return commandLine.get(0);
  }

  List<String> arguments() {
    return commandLine.subList(1, commandLine.size());
  }

  /** A word in which a client may see a variable. They have no common way to escape one. */
  Optional<String> wordLikeAVariable() {
    Pattern variable = Pattern.compile("\\$[\\w{]|\\{(env|file):");
    return commandLine.stream().filter(variable.asPredicate()).findFirst();
  }

  boolean mayNeedPassword() {
    return variables.contains(PASSWORD);
  }

  private static String withoutPassword(String url) {
    return url.replaceAll("(?i)(?<=[?&])\\w*password=[^&]*&?", "")
        .replaceFirst("(://[^:/?]*):[^/?]*@", "$1@");
  }
}
