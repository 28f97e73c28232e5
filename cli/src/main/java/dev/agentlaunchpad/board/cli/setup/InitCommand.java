package dev.agentlaunchpad.board.cli.setup;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.settings.Location;
import dev.agentlaunchpad.board.cli.settings.Settings;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.cli.view.Words;
import dev.agentlaunchpad.board.impl.BoardFolder;
import java.io.IOException;

/** {@code taskboard init}. */
public final class InitCommand extends Command {

  public InitCommand() {
    super("init", "Make a board here, and print how to connect agents to it.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of()
        .details(
            "It makes .taskboard/ at the top of the git repository, or else in this folder, unless --tasks or --state names another place. A board that exists is left as it is.")
        .example("init")
        .example("init --tasks plan.json");
  }

  @Override
  public int run(Call call) throws IOException {
    Settings settings = call.settings();
    if (settings.isReadOnly()) {
      throw new BoardException(ErrorCode.READ_ONLY, "A board cannot be made in read-only mode.");
    }
    Location location =
        settings.namesBoard()
            ? settings.location()
            : Location.of(BoardFolder.create(call.environment().folder()));
    Board board = call.open(location, builder -> builder.createIfMissing(true));
    ClientConfiguration clients = new ClientConfiguration(location);
    return call.report(
        clients::mcpServers,
        out -> {
          out.line(
              Text.of(Style.GREEN, "The board is ready")
                  .add(", with " + Words.count(board.queries().summary().total(), "task") + "."));
          clients.print(out);
          out.heading("Next");
          out.line("  taskboard add 'Write the parser'");
          out.line("  taskboard board");
        });
  }
}
