package dev.agentlaunchpad.board.cli.admin;

import dev.agentlaunchpad.board.Admin;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.view.Words;
import dev.agentlaunchpad.board.operations.Payloads;
import java.io.IOException;

final class ResetCommand extends Command {

  ResetCommand() {
    super("reset", "Empty the board, or return it to its fresh tasks file.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(Discarding.YES).example("reset").example("reset --yes");
  }

  @Override
  public int run(Call call) throws IOException {
    Discarding.confirm(call);
    Admin admin = call.board().admin();
    admin.reset();
    return call.report(
        () -> Payloads.digest(admin.digest()),
        out ->
            out.line(
                "Reset the board to "
                    + Words.count(call.queries().summary().total(), "task")
                    + "."));
  }
}
