package dev.agentlaunchpad.board.cli.admin;

import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.settings.BoardLocation;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.operations.Payloads;
import java.util.List;

final class FixturesCommand extends Command {

  FixturesCommand() {
    super("fixtures", "List the fixtures that populate takes.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of().example("fixtures").example("fixtures --fixtures-dir ./fixtures");
  }

  @Override
  public int run(Call call) {
    List<String> names =
        call.open(BoardLocation.NOWHERE, Boards.Builder::inMemory).admin().fixtures();
    return call.report(() -> Payloads.listFixtures(names), out -> names.forEach(out::line));
  }
}
