package dev.agentlaunchpad.board.cli.query;

import dev.agentlaunchpad.board.Agent;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Page;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.command.Paging;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Table;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.cli.view.Words;
import dev.agentlaunchpad.board.operations.Payloads;
import java.time.Duration;
import java.time.Instant;

final class AgentsCommand extends Command {

  AgentsCommand() {
    super("agents", "List the agents, what they hold and when they last acted.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of()
        .and(Paging.OPTIONS)
        .details("`taskboard agents register` records an agent's capabilities.")
        .example("agents");
  }

  @Override
  public int run(Call call) {
    Page<Agent> page = call.queries().agents(Paging.request(call.arguments()));
    return call.report(
        () -> Payloads.listAgents(page), out -> print(page, call.queries().now(), out));
  }

  private static void print(Page<Agent> page, Instant now, Output out) {
    if (page.items().isEmpty()) {
      out.line("No agent has acted yet.");
      return;
    }
    Table table = new Table("AGENT", "HOLDS", "LEFT", "LAST ACTED", "CAPABILITIES").keepWhole(0);
    for (Agent agent : page.items()) {
      Lease lease = agent.lease();
      table.row(
          TaskText.id(agent.id()),
          lease == null ? null : lease.taskId(),
          lease == null ? null : Words.duration(lease.remaining()),
          Words.duration(Duration.between(agent.lastActedAt(), now)) + " ago",
          String.join(", ", agent.capabilities()));
    }
    table.print(out);
    Paging.printHint(page, out);
  }
}
