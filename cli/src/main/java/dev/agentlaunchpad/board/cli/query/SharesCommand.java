package dev.agentlaunchpad.board.cli.query;

import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Table;
import dev.agentlaunchpad.board.cli.view.Overview;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.cli.view.Words;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.operations.Payloads;

final class SharesCommand extends Command {

  SharesCommand() {
    super("shares", "Total the reward shares that each agent earned.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of().example("shares").example("shares --json");
  }

  @Override
  public int run(Call call) {
    Summary summary = call.queries().summary();
    return call.report(() -> payload(summary), out -> print(summary, out));
  }

  private static void print(Summary summary, Output out) {
    if (!summary.earnings().isEmpty()) {
      Table table = new Table("AGENT", "TASKS", "SHARES", "").keepWhole(0).alignRight(1, 2);
      for (Summary.Earnings earned : summary.earnings()) {
        table.row(
            TaskText.id(earned.agentId()),
            earned.tasks(),
            earned.shares(),
            Overview.bar(earned.shares(), summary.totalShares()));
      }
      table.print(out);
    }
    out.line(
        summary.earnedShares() + " of " + Words.count(summary.totalShares(), "share") + " earned.");
  }

  private static Object payload(Summary summary) {
    Object agents = summary.earnings().stream().map(Payloads::earnings).toList();
    return Json.object(
        "total_shares",
        summary.totalShares(),
        "earned_shares",
        summary.earnedShares(),
        "agents",
        agents);
  }
}
