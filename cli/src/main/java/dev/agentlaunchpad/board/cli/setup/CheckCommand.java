package dev.agentlaunchpad.board.cli.setup;

import dev.agentlaunchpad.board.TasksFileReport;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.settings.Settings;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.syntax.UsageException;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.cli.view.Words;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.internal.Json;
import java.nio.file.Path;

/** {@code taskboard check}. */
public final class CheckCommand extends Command {
  private static final Parameter FILE =
      Parameter.optionalArgument("FILE", "Default: the board's tasks file.");

  public CheckCommand() {
    super("check", "Validate a tasks file, in JSON or YAML.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(FILE)
        .details(
            "It exits 1 on an error or a warning, and touches no board. For a checklist or another tool's plan, use `import --dry-run`.")
        .example("check plan.json");
  }

  @Override
  public int run(Call call) {
    Path file =
        call.arguments().has(FILE)
            ? call.arguments().path(FILE)
            : call.settings().location().tasksFile();
    if (file == null) {
      throw new UsageException("Give a FILE to check, or set " + Settings.TASKS.mention() + ".");
    }
    TasksFileReport report = Boards.checkTasksFile(file);
    call.report(
        () -> Json.object("tasks", report.tasks().size(), "warnings", report.warnings()),
        out -> {
          report
              .warnings()
              .forEach(warning -> out.line(Text.of(Style.YELLOW, "warning: ").add(warning)));
          out.line(
              Words.count(report.tasks().size(), "task")
                  + ", "
                  + Words.count(report.warnings().size(), "warning")
                  + ".");
        });
    return report.warnings().isEmpty() ? DONE : FAILED;
  }
}
