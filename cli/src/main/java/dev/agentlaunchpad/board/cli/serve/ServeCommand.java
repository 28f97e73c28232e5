package dev.agentlaunchpad.board.cli.serve;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.mcp.StdioServer;
import dev.agentlaunchpad.board.mcp.ToolSelection;
import java.time.Duration;

/** The command line of {@code serve}. */
public final class ServeCommand extends Command {
  private static final Duration USUAL_CEILING = Duration.ofHours(4);
  private static final Parameter TOOLS =
      Parameter.option(
              "--tools",
              "SELECTION",
              "Sets (core, worker, planner, admin, all) and tool names, with commas; -name takes one away. Default: core.")
          .orVariable("TASKBOARD_TOOLS");
  private static final Parameter KEEP_ALIVE =
      Parameter.flagOrOption(
          "--keep-alive",
          "SECONDS",
          "Renew this process's leases while its client is connected, for so long at most. Default: 4 hours.");
  private static final Parameter BIND_LEASES =
      Parameter.flag(
          "--bind-leases", "Let only this process renew or finish the tasks that it claims.");

  public ServeCommand() {
    super("serve", "Serve the board to an MCP client on stdin and stdout.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(TOOLS, KEEP_ALIVE, BIND_LEASES)
        .details("Start one for each agent; any number can share a board.")
        .example("serve --tasks tasks.json")
        .example("serve --tools worker --lease-seconds 60 --keep-alive");
  }

  @Override
  public int run(Call call) {
    Arguments arguments = call.arguments();
    ToolSelection tools =
        arguments.read(TOOLS, (name, value) -> Checks.at(name, () -> ToolSelection.parse(value)));
    Duration ceiling = arguments.isBare(KEEP_ALIVE) ? USUAL_CEILING : arguments.seconds(KEEP_ALIVE);
    Board board =
        call.open(
            call.settings().location(),
            builder -> {
              builder.bindLeases(arguments.flag(BIND_LEASES));
              return ceiling == null ? builder : builder.keepAlive(ceiling);
            });
    StdioServer.serve(
        board,
        tools == null ? ToolSelection.core() : tools,
        call.terminal().in(),
        call.out().direct());
    return DONE;
  }
}
