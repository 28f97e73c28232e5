package dev.agentlaunchpad.board.cli.admin;

import dev.agentlaunchpad.board.Admin;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.view.Words;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.operations.Payloads;
import java.io.IOException;

final class PopulateCommand extends Command {
  private static final Parameter NAME =
      Parameter.argument("NAME", "One of those that `taskboard fixtures` lists.");

  PopulateCommand() {
    super("populate", "Replace the board with a fixture.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(NAME, Discarding.YES).example("populate sprint_demo --state demo.json");
  }

  @Override
  public int run(Call call) throws IOException {
    String name = call.arguments().required(NAME);
    Admin admin = call.open(call.settings().location(), Boards.Builder::createOnFirstWrite).admin();
    Discarding.confirm(call);
    admin.populate(name);
    return call.report(
        () -> Payloads.populate(name, admin.digest()),
        out ->
            out.line(
                "Loaded "
                    + name
                    + ": "
                    + Words.count(call.queries().summary().total(), "task")
                    + "."));
  }
}
