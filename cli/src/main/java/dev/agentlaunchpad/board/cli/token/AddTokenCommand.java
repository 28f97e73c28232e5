package dev.agentlaunchpad.board.cli.token;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.mcp.ToolSelection;
import java.util.Map;
import java.util.TreeMap;

final class AddTokenCommand extends Command {
  private static final Parameter AGENT =
      Parameter.argument("AGENT", "The only agent that the holder can act as.");
  private static final Parameter TOOLS =
      Parameter.option(
          "--tools", "SELECTION", "What the holder may use, as for serve. Default: core.");

  AddTokenCommand() {
    super("token add", "Print a new token for an agent.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(AGENT, TOOLS)
        .details(
            "It replaces any that the agent had, and cannot be shown again. Once a board has a token, its HTTP server lets nobody in without one.")
        .example("token add agent-1 --tools worker");
  }

  @Override
  public int run(Call call) {
    String agent = call.arguments().required(AGENT);
    String tools =
        requireNonNullElse(call.arguments().read(TOOLS, AddTokenCommand::checked), "core");
    String token = call.board().tokens().add(agent, tools);
    return call.report(
        () -> new TreeMap<>(Map.of("agent_id", agent, "tools", tools, "token", token)),
        out -> out.line(token));
  }

  private static String checked(String name, String tools) {
    Checks.at(name, () -> ToolSelection.parse(tools));
    return tools.isBlank() ? "core" : tools.strip();
  }
}
