package dev.agentlaunchpad.board.cli.query;

import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.view.Overview;
import dev.agentlaunchpad.board.cli.view.RunText;
import dev.agentlaunchpad.board.cli.view.TaskPage;
import dev.agentlaunchpad.board.operations.Payloads;
import dev.agentlaunchpad.board.runner.RunState;
import dev.agentlaunchpad.board.runner.Runs;
import java.util.List;

final class StatusCommand extends Command {
  private static final Parameter ID = Parameter.optionalArgument("ID", "The task.");

  StatusCommand() {
    super("status", "Show how one task stands, or the whole board.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(ID)
        .details("Without an id: progress, who works on what, and what needs a person.")
        .example("status")
        .example("status parser --json");
  }

  @Override
  public int run(Call call) {
    if (call.arguments().has(ID)) {
      Task task = call.board().status(call.arguments().required(ID));
      return call.report(() -> Payloads.status(task), out -> TaskPage.printFacts(task, out));
    }
    if (call.board().admin().hasOutgrownItsStore()) {
      call.terminal()
          .warn("This board's JSON file is large, and slow to open. Run: taskboard migrate sqlite");
    }
    Summary summary = call.queries().summary();
    List<RunState> runs = Runs.of(call.board()).live();
    return call.report(
        () -> Payloads.boardSummary(summary, runs),
        out -> {
          Overview.print(summary, out);
          runs.forEach(run -> RunText.print(run, call.queries().now(), out));
        });
  }
}
