package dev.agentlaunchpad.board.cli.run;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Diff;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Definition;
import dev.agentlaunchpad.board.cli.command.OperationCommand;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.operations.WorkOperations;
import dev.agentlaunchpad.board.runner.Leftover;
import dev.agentlaunchpad.board.runner.TaskDiff;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The commands that show a task's change and remove what runs have left. */
final class DiffAndClean {
  private static final String ABSENT = "000000";

  private DiffAndClean() {}

  static Definition diff() {
    return OperationCommand.of(WorkOperations.TASK_DIFF)
        .details("Secrets are masked, and control characters are spelt out.")
        .example("diff parser")
        .first((call, values) -> values.put(WorkOperations.PROJECT, call.project()))
        .prints(DiffAndClean::printDiff);
  }

  static Definition clean() {
    return OperationCommand.of(WorkOperations.CLEAN)
        .details(
            "What a run is using stays. So do unsaved work, and a branch that you have checked out or whose commits of yours never landed.")
        .example("clean")
        .first((call, values) -> values.put(WorkOperations.PROJECT, call.project()))
        .prints((found, call) -> printLeftovers(found, call.out()));
  }

  private static void printDiff(Optional<TaskDiff> change, Call call) {
    if (change.isEmpty() || change.get().diff().totalFiles() == 0) {
      call.terminal().tell(Text.of("The task has no change here."));
      return;
    }
    Diff diff = change.get().diff();
    String stage = Wire.word(change.get().stage()).replace('_', ' ');
    call.terminal().tell(Text.of("The change is " + stage + "."));
    diff.files().forEach(file -> printFile(file, call.out()));
    if (diff.totalFiles() > diff.files().size()) {
      call.out().line("# Files left out: " + (diff.totalFiles() - diff.files().size()));
    }
  }

  private static void printFile(Diff.ChangedFile file, Output out) {
    String from = requireNonNullElse(file.renamedFrom(), file.path());
    boolean isNew = file.oldMode().equals(ABSENT);
    boolean isDeleted = file.newMode().equals(ABSENT);
    out.line(Text.of(Style.BOLD, "diff --git a/" + from + " b/" + file.path()));
    if (isNew || isDeleted) {
      out.line(isNew ? "new file mode " + file.newMode() : "deleted file mode " + file.oldMode());
    } else if (!file.oldMode().equals(file.newMode())) {
      out.line("old mode " + file.oldMode());
      out.line("new mode " + file.newMode());
    }
    if (file.renamedFrom() != null) {
      out.line("rename from " + from);
      out.line("rename to " + file.path());
    }
    String before = isNew ? "/dev/null" : "a/" + from;
    String after = isDeleted ? "/dev/null" : "b/" + file.path();
    if (file.isBinary()) {
      out.line("Binary files " + before + " and " + after + " differ");
    } else if (!file.patch().isEmpty()) {
      out.line("--- " + before);
      out.line("+++ " + after);
      Pattern.compile("\n").splitAsStream(file.patch()).forEach(line -> printLine(line, out));
    }
    if (file.isTruncated()) {
      out.line("# Left out: a likely secret, or the rest of a long patch");
    }
  }

  private static void printLine(String line, Output out) {
    Style style =
        line.startsWith("+") ? Style.GREEN : line.startsWith("-") ? Style.RED : Style.PLAIN;
    out.sourceLine(style, line);
  }

  private static void printLeftovers(List<Leftover> found, Output out) {
    if (found.isEmpty()) {
      out.line("There is nothing to remove.");
    }
    for (Leftover item : found) {
      out.line(
          item.keptBecause() == null
              ? "Removed " + item.name()
              : "Kept    " + item.name() + ": " + item.keptBecause());
    }
  }
}
