package dev.agentlaunchpad.board.cli.run;

import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.command.Since;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.runner.Report;
import java.time.Instant;

/** Looks back on the work. */
final class ReportCommand extends Command {
  private static final Parameter MARKDOWN =
      Parameter.flag("--markdown", "Print the body for one pull request of all that was finished.");

  ReportCommand() {
    super("report", "Tell what landed, what was sent back, and what it cost.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(Since.OPTION, MARKDOWN)
        .details(
            "Also lists what needs a person now. Time and cost are given by task, parent and agent."
                + " It ends with the checks spent, the critical path, and what would have shortened it.")
        .example("report --since 12h");
  }

  @Override
  public int run(Call call) {
    Instant since = Since.read(call);
    Report report =
        Report.after(
            since == null ? 0 : Since.lastEventBefore(since, call.queries()), call.board());
    return call.report(
        () -> ReportJson.of(report),
        out -> {
          if (call.arguments().flag(MARKDOWN)) {
            out.verbatim(report.markdown() + "\n");
          } else {
            ReportText.print(report, out);
          }
        });
  }
}
