package dev.agentlaunchpad.board.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import java.io.ByteArrayOutputStream;
import java.util.List;

final class ExportCommand extends Command {
  private static final Parameter UNFINISHED =
      Parameter.flag("--unfinished", "Leave out submitted and cancelled tasks.");

  ExportCommand() {
    super("export", "Print the plan as a tasks file.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(UNFINISHED)
        .details("A tasks file holds definitions and no state; `snapshot` keeps both.")
        .example("export --unfinished > plan.json");
  }

  @Override
  public int run(Call call) {
    ByteArrayOutputStream shown = new ByteArrayOutputStream();
    boolean isTerminal = call.out().isTerminal();
    List<String> notes =
        call.board()
            .admin()
            .export(isTerminal ? shown : call.out().bytes(), call.arguments().flag(UNFINISHED));
    if (isTerminal) {
      call.out().paragraph("", shown.toString(UTF_8));
    }
    notes.forEach(call.terminal()::warn);
    return DONE;
  }
}
