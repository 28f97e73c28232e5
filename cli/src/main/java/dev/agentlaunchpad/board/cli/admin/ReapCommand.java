package dev.agentlaunchpad.board.cli.admin;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.operations.Payloads;
import java.util.List;

final class ReapCommand extends Command {

  ReapCommand() {
    super("reap", "Record the leases that have run out.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of()
        .details("An expired lease frees its task without this; reaping writes it to the log now.")
        .example("reap");
  }

  @Override
  public int run(Call call) {
    List<Task> tasks = call.board().admin().reap();
    return call.report(
        () -> Payloads.reap(tasks),
        out -> {
          if (tasks.isEmpty()) {
            out.line("No lease has run out.");
          }
          tasks.forEach(task -> out.line(TaskText.changed("Reaped", task)));
        });
  }
}
