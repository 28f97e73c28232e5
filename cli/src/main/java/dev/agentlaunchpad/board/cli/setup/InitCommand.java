package dev.agentlaunchpad.board.cli.setup;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.settings.BoardLocation;
import dev.agentlaunchpad.board.cli.settings.Settings;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.syntax.UsageException;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.cli.view.Words;
import dev.agentlaunchpad.board.impl.BoardFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** {@code taskboard init}. */
public final class InitCommand extends Command {

  private static final Parameter WRITE =
      Parameter.repeated(
          "--write",
          "CLIENT",
          "Write the project's configuration for claude, codex, cursor, opencode or gemini.");

  public InitCommand() {
    super("init", "Make a board here, and connect agents to it.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(WRITE)
        .and(ServerLaunch.OPTIONS)
        .details(
            "It makes .taskboard/ at the top of the git repository, or else in this folder, unless --tasks or --state names another place. A board that exists is left as it is. The settings given here are passed on to each client's server.")
        .example("init")
        .example("init --write claude,codex")
        .example("init --tasks plan.json");
  }

  @Override
  public int run(Call call) throws IOException {
    Settings settings = call.settings();
    if (settings.isReadOnly()) {
      throw new BoardException(ErrorCode.READ_ONLY, "A board cannot be made in read-only mode.");
    }
    Set<Client> clients = call.arguments().words(WRITE, Client.class);
    Path here = call.environment().folder();
    Path project = BoardFolder.workTreeOf(here).orElse(here);
    checkWritable(call, clients, project);
    List<String> options = ServerLaunch.options(call);
    BoardLocation location =
        settings.namesBoard()
            ? settings.location()
            : BoardLocation.of(BoardFolder.create(here), null);
    Board board = call.open(location, builder -> builder.createIfMissing(true));
    ServerLaunch launch = ServerLaunch.of(options, location, call.environment());
    launch
        .wordLikeAVariable()
        .ifPresent(
            word ->
                call.terminal()
                    .warn(
                        "Some clients will take a part of "
                            + word
                            + " for a variable; rename it."));
    ClientSetup setup = new ClientSetup(project, launch);
    setup.write(clients);
    call.report(
        setup::json,
        out -> {
          out.line(
              Text.of(Style.GREEN, "The board is ready")
                  .add(", with " + Words.count(board.queries().summary().total(), "task") + "."));
          setup.print(out);
          out.heading("Next");
          if (clients.isEmpty()) {
            out.line("  taskboard init --write claude,codex,cursor,opencode,gemini");
          }
          out.line("  taskboard add 'Write the parser'");
          out.line("  taskboard board");
        });
    return setup.isComplete() ? DONE : FAILED;
  }

  private static void checkWritable(Call call, Set<Client> clients, Path project)
      throws IOException {
    if (call.arguments().has(WRITE) && clients.isEmpty()) {
      throw new UsageException("--write is empty; name a client, as in --write claude.");
    }
    String home = call.environment().variable("HOME");
    if (!clients.isEmpty()
        && home != null
        && Files.exists(Path.of(home))
        && Files.isSameFile(project, Path.of(home))) {
      throw new UsageException(
          "--write in your home folder would tie every project to this board; run it in a project.");
    }
  }
}
