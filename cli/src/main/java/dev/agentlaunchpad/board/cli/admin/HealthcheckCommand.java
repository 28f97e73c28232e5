package dev.agentlaunchpad.board.cli.admin;

import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.Text;
import java.util.Map;

final class HealthcheckCommand extends Command {

  HealthcheckCommand() {
    super("healthcheck", "Exit 0 only if the board is usable.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of().example("healthcheck --state /data/board.json");
  }

  @Override
  public int run(Call call) {
    call.board().admin().checkHealth();
    return call.report(Map.of("ok", true), Text.of("ok"));
  }
}
