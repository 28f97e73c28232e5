package dev.agentlaunchpad.board.cli.admin;

import dev.agentlaunchpad.board.Admin;
import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.ImportOption;
import dev.agentlaunchpad.board.ImportReport;
import dev.agentlaunchpad.board.Limits;
import dev.agentlaunchpad.board.PlanShape;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.settings.Settings;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.view.Words;
import dev.agentlaunchpad.board.impl.BoardFolder;
import dev.agentlaunchpad.board.impl.Boards;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

final class ImportCommand extends Command {
  private static final Parameter FILE =
      Parameter.argument(
          "FILE",
          "A Markdown checklist, a Backlog.md folder, Ralph's prd.json, Task Master's tasks.json, a Beads export, the JSON of gh issue list, a tasks file or a snapshot; - is standard input.");
  private static final Parameter PARALLEL =
      Parameter.flag("--parallel", "Do not make each item wait for the one before.");
  private static final Parameter BY_SECTION =
      Parameter.flag("--by-section", "Make one task of each phase or group of a checklist.");
  private static final Parameter DRY_RUN =
      Parameter.flag("--dry-run", "Report what would happen, and change nothing.");

  ImportCommand() {
    super("import", "Bring in a checklist, or the plan of another tool.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(FILE, PARALLEL, BY_SECTION, DRY_RUN)
        .details(
            "It makes a board if there is none. Tasks that are on the board already are left alone.")
        .example("import specs/001-login/tasks.md --by-section")
        .example("import .taskmaster/tasks/tasks.json --dry-run")
        .example("import backlog");
  }

  @Override
  public int run(Call call) throws IOException {
    if (!call.arguments().required(FILE).equals("-")) {
      return run(call, call.arguments().path(FILE), EnumSet.noneOf(ImportOption.class));
    }
    // A plan is read more than once. One byte past the limit is enough to have it refused.
    Path copy = Files.createTempFile("taskboard-import", null);
    try (FileChannel out = FileChannel.open(copy, StandardOpenOption.WRITE)) {
      out.transferFrom(Channels.newChannel(call.input(FILE)), 0, Limits.FILE_BYTES + 1);
      return run(call, copy, EnumSet.of(ImportOption.STANDARD_INPUT));
    } finally {
      Files.delete(copy);
    }
  }

  private static int run(Call call, Path file, Set<ImportOption> options) throws IOException {
    boolean dryRun = call.arguments().flag(DRY_RUN);
    if (call.arguments().flag(PARALLEL)) {
      options.add(ImportOption.PARALLEL);
    }
    if (call.arguments().flag(BY_SECTION)) {
      options.add(ImportOption.BY_SECTION);
    }
    Settings settings = call.settings();
    Path here = call.environment().folder();
    boolean isNew = !settings.namesBoard() && BoardFolder.find(here).isEmpty();
    if (isNew) {
      // A dry run makes no board, and neither does a file that is refused.
      try (Board empty = Boards.builder().inMemory().projectFolder(here).open()) {
        ImportReport preview = empty.admin().previewImport(file, options);
        if (dryRun) {
          return report(call, preview, null);
        }
      }
      if (settings.isReadOnly()) {
        throw new BoardException(ErrorCode.READ_ONLY, "A board cannot be made in read-only mode.");
      }
    }
    BoardFolder made = isNew ? BoardFolder.create(here) : null;
    boolean readOnly = dryRun || settings.isReadOnly();
    Admin admin =
        call.open(settings.location(), builder -> builder.createOnFirstWrite().readOnly(readOnly))
            .admin();
    return report(
        call, dryRun ? admin.previewImport(file, options) : admin.importFile(file, options), made);
  }

  private static int report(Call call, ImportReport report, @Nullable BoardFolder made) {
    boolean dryRun = call.arguments().flag(DRY_RUN);
    return call.report(
        () -> payload(report, dryRun),
        out -> {
          if (made != null) {
            out.line("Made a board in " + made.stateFile().getParent() + ".");
          }
          print(report, dryRun, out);
        });
  }

  private static void print(ImportReport report, boolean dryRun, Output out) {
    out.line(
        (dryRun ? "Would import " : "Imported ")
            + Words.count(report.added().size(), "task")
            + " from a "
            + report.format()
            + (report.format().equals("backlog") ? " folder, " : " file, ")
            + report.finished()
            + " of them finished.");
    if (!report.alreadyPresent().isEmpty()) {
      out.line("On the board already: " + Words.some(report.alreadyPresent()) + ".");
    }
    PlanShape shape = report.shape();
    if (shape.size() > 0) {
      out.line(
          String.format(
              Locale.ROOT,
              "The plan is %.1f wide: %s to do, %d in its longest chain.",
              shape.width(),
              Words.count(shape.size(), "task"),
              shape.longestChain().size()));
    }
    report.hints().forEach(out::line);
    if (!report.leftOut().isEmpty()) {
      out.heading("Left out or changed");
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
    json.put("width", report.shape().width());
    json.put("longest_chain", report.shape().longestChain());
    json.put("hints", report.hints());
    return json;
  }
}
