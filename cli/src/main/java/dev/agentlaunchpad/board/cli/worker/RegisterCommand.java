package dev.agentlaunchpad.board.cli.worker;

import dev.agentlaunchpad.board.Agent;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.operations.Payloads;

final class RegisterCommand extends Command {
  private static final Parameter CAPABILITY =
      Parameter.repeated("--capability", "NAME", "What the agent can do.");

  RegisterCommand() {
    super("agents register", "Record what an agent can do.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(CAPABILITY)
        .details("This replaces what it registered before.")
        .example("agents register --agent agent-1 --capability java,sql");
  }

  @Override
  public int run(Call call) {
    Agent agent = call.worker().register(call.arguments().names(CAPABILITY));
    String card =
        agent.capabilities().isEmpty()
            ? "no capabilities"
            : String.join(", ", agent.capabilities());
    return call.report(
        Payloads.agent(agent), Text.of("Registered " + agent.id() + " with " + card + "."));
  }
}
