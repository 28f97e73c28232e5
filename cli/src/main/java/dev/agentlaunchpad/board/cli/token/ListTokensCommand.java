package dev.agentlaunchpad.board.cli.token;

import dev.agentlaunchpad.board.Tokens.Grant;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Table;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.List;
import java.util.Map;

final class ListTokensCommand extends Command {

  ListTokensCommand() {
    super("token list", "List the agents that have a token, and their tools.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of().example("token list");
  }

  @Override
  public int run(Call call) {
    List<Grant> grants = call.board().tokens().list();
    return call.report(
        () -> Map.of("tokens", grants.stream().map(ListTokensCommand::payload).toList()),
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
}
