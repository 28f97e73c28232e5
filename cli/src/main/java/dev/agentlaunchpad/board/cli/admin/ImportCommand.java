package dev.agentlaunchpad.board.cli.admin;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.ImportReport;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.settings.Location;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.view.Words;
import dev.agentlaunchpad.board.impl.Boards;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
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
  public int run(Call call) throws IOException {
    Path file = call.arguments().path(FILE);
    // A mistyped file name should not leave a new, empty board behind.
    if (Files.notExists(file)) {
      throw new NoSuchFileException(file.toString());
    }
    boolean dryRun = call.arguments().flag(DRY_RUN);
    ImportReport report =
        dryRun
            ? openForPreview(call).admin().previewImport(file)
            : call.open(call.settings().location(), builder -> builder.createIfMissing(true))
                .admin()
                .importFile(file);
    return call.report(() -> payload(report, dryRun), out -> print(report, dryRun, out));
  }

  /** A preview creates no board: one in memory stands in for one that is not there yet. */
  private static Board openForPreview(Call call) {
    Location location = call.settings().location();
    return location.isYetToBeMade()
        ? call.open(
            new Location(location.tasksFile(), null, location.projectFolder()),
            Boards.Builder::inMemory)
        : call.board();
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
