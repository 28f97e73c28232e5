package dev.agentlaunchpad.board.cli.admin;

import dev.agentlaunchpad.board.Admin;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.ProgressBar;
import dev.agentlaunchpad.board.cli.view.Words;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.operations.Payloads;
import java.io.IOException;
import java.io.InputStream;

final class RestoreCommand extends Command {
  private static final Parameter FILE = Parameter.argument("FILE", "The snapshot; - is stdin.");

  RestoreCommand() {
    super("restore", "Replace the board with a snapshot.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(FILE, Discarding.YES)
        .example("restore before.json")
        .example("snapshot | taskboard restore - --state copy.json --yes");
  }

  @Override
  public int run(Call call) throws IOException {
    try (InputStream snapshot = call.input(FILE)) {
      Admin admin =
          call.open(call.settings().location(), Boards.Builder::createOnFirstWrite).admin();
      Discarding.confirm(call);
      try (ProgressBar bar = new ProgressBar(call.terminal().err(), "Restoring")) {
        admin.restore(snapshot, bar);
      }
      return call.report(
          () -> Payloads.digest(admin.digest()),
          out ->
              out.line("Restored " + Words.count(call.queries().summary().total(), "task") + "."));
    }
  }
}
