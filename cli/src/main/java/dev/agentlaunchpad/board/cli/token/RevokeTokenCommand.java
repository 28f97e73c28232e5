package dev.agentlaunchpad.board.cli.token;

import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.internal.Checks;
import java.util.Map;

final class RevokeTokenCommand extends Command {
  private static final Parameter AGENT = Parameter.argument("AGENT", "Whose token to end.");

  RevokeTokenCommand() {
    super("token revoke", "End an agent's token at once.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(AGENT)
        .details("A lease that the agent holds runs out as usual.")
        .example("token revoke agent-1");
  }

  @Override
  public int run(Call call) {
    String agent = call.arguments().required(AGENT);
    if (!call.board().tokens().revoke(agent)) {
      throw Checks.invalid(agent + " has no token. `taskboard token list` shows who has.");
    }
    return call.report(Map.of("revoked", agent), Text.of("Revoked the token of " + agent + "."));
  }
}
