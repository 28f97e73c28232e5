package dev.agentlaunchpad.board.cli.admin;

import dev.agentlaunchpad.board.Admin;
import dev.agentlaunchpad.board.ImportReport;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.view.Words;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

final class ImportCommand extends Command {
  private static final Parameter FILE =
      Parameter.argument("FILE", "Task Master's tasks.json, a Beads export or a tasks file.");
  private static final Parameter DRY_RUN =
      Parameter.flag("--dry-run", "Report what would happen, and change nothing.");

  ImportCommand() {
    super("import", "Bring in a plan from Task Master, Beads or a tasks file.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(FILE, DRY_RUN)
        .details("Tasks that are on the board already are left alone.")
        .example("import .taskmaster/tasks/tasks.json --dry-run")
        .example("import .beads/issues.jsonl");
  }

  @Override
  public int run(Call call) {
    Path file = call.arguments().path(FILE);
    boolean dryRun = call.arguments().flag(DRY_RUN);
    boolean readOnly = dryRun || call.settings().isReadOnly();
    Admin admin =
        call.open(
                call.settings().location(),
                builder -> builder.createOnFirstWrite().readOnly(readOnly))
            .admin();
    ImportReport report = dryRun ? admin.previewImport(file) : admin.importFile(file);
    return call.report(() -> payload(report, dryRun), out -> print(report, dryRun, out));
  }

  private static void print(ImportReport report, boolean dryRun, Output out) {
    out.line(
        (dryRun ? "Would import " : "Imported ")
            + Words.count(report.added().size(), "task")
            + " from a "
            + report.format()
            + " file, "
            + report.finished()
            + " of them finished.");
    if (!report.alreadyPresent().isEmpty()) {
      out.line("On the board already: " + Words.some(report.alreadyPresent()) + ".");
    }
    if (!report.leftOut().isEmpty()) {
      out.heading("Left out");
      report.leftOut().forEach(sentence -> out.line("  " + sentence));
    }
  }

  private static Map<String, Object> payload(ImportReport report, boolean dryRun) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("format", report.format());
    json.put("dry_run", dryRun);
    json.put("added", report.added());
    json.put("finished", report.finished());
    json.put("already_present", report.alreadyPresent());
    json.put("left_out", report.leftOut());
    return json;
  }
}
