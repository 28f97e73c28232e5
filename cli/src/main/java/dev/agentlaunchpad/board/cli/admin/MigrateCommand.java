package dev.agentlaunchpad.board.cli.admin;

import static dev.agentlaunchpad.board.internal.Json.object;

import dev.agentlaunchpad.board.Migration;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.internal.Checks;

final class MigrateCommand extends Command {
  private static final Parameter PLACE =
      Parameter.argument(
          "PLACE",
          "sqlite, for a database beside the state file; a .db, .sqlite or .json file; or a postgresql:// URL without a password.");
  private static final Parameter TO_BOARD =
      Parameter.option(
          "--to-board", "NAME", "The board's name in the PostgreSQL database. Default: default.");

  MigrateCommand() {
    super("migrate", "Move the board to another store.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(PLACE, TO_BOARD)
        .details(
            "Everything moves, tokens too, and the copy is verified. The old store keeps only the new address, so no setting has to change. Programs that are running on the board have to be restarted.")
        .example("migrate sqlite")
        .example("migrate postgresql://taskboard@db.example/work --to-board web");
  }

  @Override
  public int run(Call call) {
    String given = call.arguments().required(PLACE);
    boolean isPath = !given.equals("sqlite") && !Checks.isUrl(given);
    String place = isPath ? call.arguments().path(PLACE).toString() : given;
    String name = call.arguments().optional(TO_BOARD);
    Boards.Builder board = call.settings().builder(call.settings().location());
    Migration move = name == null ? board.migrate(place) : board.migrate(place, name);
    return call.report(
        () -> object("from", move.from(), "to", move.to(), "digest", move.digest()),
        out -> print(move, out));
  }

  private static void print(Migration move, Output out) {
    if (move.from().equals(move.to())) {
      out.line("The board is at " + move.to() + " already.");
      return;
    }
    out.line("Moved the board to " + move.to() + ", with the same digest: " + move.digest());
    out.line("Your settings lead there, as long as you keep the old store that they name.");
    out.line("Restart any server, `work` or `run` that is using the board.");
  }
}
