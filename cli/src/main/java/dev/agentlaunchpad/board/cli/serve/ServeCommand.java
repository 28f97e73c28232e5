package dev.agentlaunchpad.board.cli.serve;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.syntax.UsageException;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.mcp.Catalogue;
import dev.agentlaunchpad.board.mcp.StdioServer;
import dev.agentlaunchpad.board.mcp.ToolSelection;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The command line of {@code serve}. */
public final class ServeCommand extends Command {
  /** The value of {@code --agent} that has the server choose. */
  public static final String AUTO = "auto";

  private static final Duration USUAL_CEILING = Duration.ofHours(4);
  public static final Parameter TOOLS =
      Parameter.option(
              "--tools",
              "SELECTION",
              "Sets (core, worker, planner, admin, all) and tool names, with commas; -name takes one away. Default: core.")
          .orVariable("TASKBOARD_TOOLS");
  public static final Parameter KEEP_ALIVE =
      Parameter.flagOrOption(
          "--keep-alive",
          "SECONDS",
          "Renew this process's leases while its client is connected, for so long at most. Default: 4 hours.");
  public static final Parameter BIND_LEASES =
      Parameter.flag(
          "--bind-leases", "Let only this process renew or finish the tasks that it claims.");

  private static final Parameter HTTP =
      Parameter.flag("--http", "Serve many agents, A2A and the web board over HTTP.");
  private static final Parameter TRANSPORT =
      Parameter.option(
              "--transport", "WORD", "stdio, the default; or http or sse, which are --http.")
          .orVariable("TASKBOARD_TRANSPORT");
  static final Parameter HOST =
      Parameter.option("--host", "HOST", "Where to listen. Default: 127.0.0.1.")
          .orVariable("TASKBOARD_HOST");
  static final Parameter PORT =
      Parameter.option("--port", "PORT", "The port; 0 for any free one. Default: 8080.")
          .orVariable("TASKBOARD_PORT");
  static final Parameter PUBLIC_URL =
      Parameter.option("--public-url", "URL", "The address that callers use, behind a proxy.")
          .orVariable("TASKBOARD_PUBLIC_URL");
  static final Parameter ALLOW_HOSTS =
      Parameter.option("--allow-hosts", "NAMES", "More names that callers may use, with commas.")
          .orVariable("TASKBOARD_ALLOW_HOSTS");
  static final Parameter WEBHOOK_HOSTS =
      Parameter.option(
              "--webhook-hosts",
              "HOSTS",
              "Where A2A push notifications may go, with commas. Default: nowhere.")
          .orVariable("TASKBOARD_WEBHOOK_HOSTS");
  private static final List<Parameter> OF_STDIO = List.of(KEEP_ALIVE, BIND_LEASES);
  private static final List<Parameter> OF_HTTP =
      List.of(HOST, PORT, PUBLIC_URL, ALLOW_HOSTS, WEBHOOK_HOSTS);

  private enum Transport {
    STDIO,
    HTTP,
    SSE
  }

  public ServeCommand() {
    super("serve", "Serve MCP on stdio, or MCP and the web board over HTTP.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(TOOLS, KEEP_ALIVE, BIND_LEASES, HTTP, TRANSPORT)
        .and(OF_HTTP)
        .details(
            "On stdio, start one for each agent; any number can share a board. There --agent NAME is the default of agent_id, and --agent auto keeps the names of callers apart from those of other servers. Over HTTP, TASKBOARD_TOKEN is the bearer token that callers need; without it the server stays on loopback.")
        .example("serve --tasks tasks.json")
        .example("serve --tools worker --agent auto --lease-seconds 60 --keep-alive")
        .example("serve --http --port 8080 --tools worker");
  }

  @Override
  public int run(Call call) throws IOException, InterruptedException {
    Arguments arguments = call.arguments();
    ToolSelection chosen = tools(arguments);
    ToolSelection tools = chosen == null ? ToolSelection.core() : chosen;
    arguments.exclusive(HTTP, TRANSPORT);
    Transport transport =
        arguments.flag(HTTP) ? Transport.HTTP : arguments.optionalWord(TRANSPORT, Transport.class);
    if (transport != null && transport != Transport.STDIO) {
      refuse(arguments, OF_STDIO, " is for stdio, where a process serves one client.");
      if (arguments.has(Call.AGENT)) {
        call.terminal()
            .warn("--agent is for stdio. Over HTTP, `taskboard token add` names an agent.");
      }
      new HttpServing(call).run(tools, transport == Transport.SSE ? "sse" : "mcp");
    } else {
      refuse(arguments, OF_HTTP, " needs --http.");
      serveStdio(call, tools);
    }
    return DONE;
  }

  public static @Nullable ToolSelection tools(Arguments arguments) {
    return arguments.read(
        TOOLS, (name, value) -> Checks.at(name, () -> ToolSelection.parse(value)));
  }

  /** For how long at most to renew leases; null for not at all. */
  public static @Nullable Duration keepAlive(Arguments arguments) {
    return arguments.isBare(KEEP_ALIVE) ? USUAL_CEILING : arguments.seconds(KEEP_ALIVE);
  }

  private static void refuse(Arguments arguments, List<Parameter> options, String reason) {
    for (Parameter option : options) {
      if (arguments.has(option)) {
        throw new UsageException(option.name() + reason);
      }
    }
  }

  private static void serveStdio(Call call, ToolSelection tools) throws IOException {
    Arguments arguments = call.arguments();
    Duration ceiling = keepAlive(arguments);
    Board board =
        call.open(
            call.settings().location(),
            builder -> {
              builder.bindLeases(arguments.flag(BIND_LEASES));
              return ceiling == null ? builder : builder.keepAlive(ceiling);
            });
    Catalogue catalogue = Catalogue.of(board, tools).masking(call.masking().text());
    String agent = agent(call);
    if (agent == null || agent.isEmpty()) {
      serve(catalogue, call);
    } else if (agent.equals(AUTO) && !board.isReadOnly()) {
      try (AutoAgentName auto =
          AutoAgentName.take(
              call.settings().location(), call.environment(), call.terminal()::warn)) {
        serve(catalogue.withDefaultAgent("agent").withAgentSuffix("@" + auto.name()), call);
      }
    } else {
      serve(catalogue.withDefaultAgent(agent), call);
    }
  }

  /** Under {@code run} or {@code work} the task is leased already, to the agent that they name. */
  private static @Nullable String agent(Call call) {
    String given = call.arguments().optional(Call.AGENT);
    String holder = call.environment().variable(requireNonNull(Call.AGENT.variable()));
    boolean hasTask = call.environment().variable("TASKBOARD_TASK_ID") != null;
    return AUTO.equals(given) && hasTask && holder != null ? holder : given;
  }

  private static void serve(Catalogue catalogue, Call call) {
    StdioServer.serve(catalogue, call.terminal().in(), call.out().direct());
  }
}
