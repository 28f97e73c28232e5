package dev.agentlaunchpad.board.cli.planner;

import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.syntax.UsageException;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.List;
import java.util.Set;

final class PolicyCommand extends Command {
  private static final Parameter GATE =
      Parameter.repeated("--gate", "GATE", "check, review or land. Replaces the gates set before.");
  private static final Parameter NO_GATES = Parameter.flag("--no-gates", "Lift the board's gates.");

  PolicyCommand() {
    super("policy", "Show or set the gates that all work has to pass.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(GATE, NO_GATES)
        .details("An attempt that is under way keeps the gates that it had.")
        .example("policy")
        .example("policy --gate review --gate land");
  }

  @Override
  public int run(Call call) {
    Arguments arguments = call.arguments();
    arguments.exclusive(GATE, NO_GATES);
    if (arguments.has(GATE) || arguments.flag(NO_GATES)) {
      Set<Gate> gates = arguments.words(GATE, Gate.class);
      if (arguments.has(GATE) && gates.isEmpty()) {
        throw new UsageException("--gate is empty; name a gate, or lift them with --no-gates.");
      }
      call.planner().setGates(gates);
    }
    List<String> gates = Wire.words(call.queries().gates());
    return call.report(
        Json.object("gates", gates),
        Text.of(
            gates.isEmpty()
                ? "The board has no gates."
                : "All work has to pass: " + String.join(", ", gates) + "."));
  }
}
