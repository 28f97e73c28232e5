package dev.agentlaunchpad.board.cli.token;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Tokens.Grant;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.command.Definition;
import dev.agentlaunchpad.board.cli.command.Group;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Table;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.mcp.ToolSelection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The commands for per-agent tokens. */
public final class TokenCommands {
  private static final Parameter AGENT =
      Parameter.argument("AGENT", "The only agent that the token can act as.");
  private static final Parameter TOOLS =
      Parameter.option(
          "--tools", "SELECTION", "What the holder may use, as for serve. Default: core.");

  private TokenCommands() {}

  public static Group group() {
    return Group.of(
        "Let agents in over HTTP",
        Command.of("token add", "Print a new token for an agent.", TokenCommands::add),
        Command.of(
            "token list",
            "List the agents that have a token, and their tools.",
            TokenCommands::list),
        Command.of("token revoke", "End an agent's token at once.", TokenCommands::revoke));
  }

  private static Definition add() {
    return new Definition(
        Syntax.of(AGENT, TOOLS)
            .details(
                "It replaces any that the agent had, and cannot be shown again. Once a board has a token, its HTTP server lets nobody in without one.")
            .example("token add agent-1 --tools worker"),
        TokenCommands::addToken);
  }

  private static Definition list() {
    return new Definition(Syntax.of().example("token list"), TokenCommands::listTokens);
  }

  private static Definition revoke() {
    return new Definition(
        Syntax.of(AGENT)
            .details("A lease that the agent holds runs out as usual.")
            .example("token revoke agent-1"),
        TokenCommands::revokeToken);
  }

  private static int addToken(Call call) {
    String agent = call.arguments().required(AGENT);
    String tools = requireNonNullElse(call.arguments().read(TOOLS, TokenCommands::checked), "core");
    String token = call.board().tokens().add(agent, tools);
    return call.report(
        () -> new TreeMap<>(Map.of("agent_id", agent, "tools", tools, "token", token)),
        out -> out.line(token));
  }

  private static String checked(String name, String tools) {
    Checks.at(name, () -> ToolSelection.parse(tools));
    return tools.isBlank() ? "core" : tools.strip();
  }

  private static int listTokens(Call call) {
    List<Grant> grants = call.board().tokens().list();
    return call.report(
        () -> Map.of("tokens", grants.stream().map(TokenCommands::payload).toList()),
        out -> print(grants, out));
  }

  private static Object payload(Grant grant) {
    return Json.object(
        "agent_id",
        grant.agentId(),
        "created_at",
        Wire.time(grant.createdAt()),
        "tools",
        grant.tools());
  }

  private static void print(List<Grant> grants, Output out) {
    if (grants.isEmpty()) {
      out.line("No agent has a token.");
      return;
    }
    Table table = new Table("AGENT", "TOOLS", "MADE").keepWhole(0);
    for (Grant grant : grants) {
      table.row(grant.agentId(), grant.tools(), Wire.time(grant.createdAt()));
    }
    table.print(out);
  }

  private static int revokeToken(Call call) {
    String agent = call.arguments().required(AGENT);
    if (!call.board().tokens().revoke(agent)) {
      throw Checks.invalid(agent + " has no token. `taskboard token list` shows who has.");
    }
    return call.report(Map.of("revoked", agent), Text.of("Revoked the token of " + agent + "."));
  }
}
