package dev.agentlaunchpad.board.cli.admin;

import dev.agentlaunchpad.board.Admin;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.command.Definition;
import dev.agentlaunchpad.board.cli.command.Group;
import dev.agentlaunchpad.board.cli.command.OperationCommand;
import dev.agentlaunchpad.board.cli.settings.BoardLocation;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.ProgressBar;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.cli.view.Words;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.operations.AdminOperations;
import dev.agentlaunchpad.board.operations.Payloads;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;

/** The commands that act on the board as a whole. */
public final class AdminCommands {
  private static final Parameter FILE = Parameter.argument("FILE", "The snapshot; - is stdin.");

  private AdminCommands() {}

  public static Group group() {
    return Group.of(
        "Look after the board",
        new ImportCommand(),
        new ExportCommand(),
        new SnapshotCommand(),
        Command.of("restore", "Replace the board with a snapshot.", AdminCommands::restore),
        new MigrateCommand(),
        Command.of("populate", "Replace the board with a fixture.", AdminCommands::populate),
        Command.of("fixtures", "List the fixtures that populate takes.", AdminCommands::fixtures),
        Command.of(
            "reset",
            "Empty the board, or return it to its fresh tasks file.",
            AdminCommands::reset),
        Command.of("reap", "Record the leases that have run out.", AdminCommands::reap),
        Command.of("delete", "Remove a task. Its events stay.", AdminCommands::delete),
        new InspectStateCommand(),
        Command.of(
            "healthcheck", "Exit 0 only if the board is usable.", AdminCommands::healthcheck));
  }

  private static Definition restore() {
    return new Definition(
        Syntax.of(FILE, DiscardPrompt.YES)
            .example("restore before.json")
            .example("snapshot | taskboard restore - --state copy.json --yes"),
        AdminCommands::restoreFromFile);
  }

  private static Definition populate() {
    return OperationCommand.of(AdminOperations.POPULATE)
        .example("populate sprint_demo --state demo.json")
        .first((call, values) -> openToReplace(call), DiscardPrompt.YES)
        .prints((name, call) -> call.out().line("Loaded " + name + ": " + tasks(call) + "."));
  }

  private static Definition fixtures() {
    return OperationCommand.of(AdminOperations.LIST_FIXTURES)
        .example("fixtures")
        .example("fixtures --fixtures-dir ./fixtures")
        .first((call, values) -> call.open(BoardLocation.NOWHERE, Boards.Builder::inMemory))
        .prints((names, call) -> names.forEach(call.out()::line));
  }

  private static Definition reset() {
    return OperationCommand.of(AdminOperations.RESET)
        .example("reset")
        .example("reset --yes")
        .first((call, values) -> DiscardPrompt.confirm(call), DiscardPrompt.YES)
        .prints((admin, call) -> call.out().line("Reset the board to " + tasks(call) + "."));
  }

  private static Definition reap() {
    return OperationCommand.of(AdminOperations.REAP)
        .details("An expired lease frees its task without this; reaping writes it to the log now.")
        .example("reap")
        .prints(AdminCommands::printReaped);
  }

  private static Definition delete() {
    return OperationCommand.of(AdminOperations.DELETE_TASK)
        .details("A task that is leased or has dependents is refused.")
        .example("delete T7")
        .says(id -> Text.of("Deleted ").add(TaskText.id(id)).add("."));
  }

  private static Definition healthcheck() {
    return new Definition(
        Syntax.of().example("healthcheck --state /data/board.json"),
        call -> {
          call.board().admin().checkHealth();
          return call.report(Map.of("ok", true), Text.of("ok"));
        });
  }

  /** The tool takes a snapshot whole; the command streams it, as it may be larger than the heap. */
  private static int restoreFromFile(Call call) throws IOException {
    try (InputStream snapshot = call.input(FILE)) {
      openToReplace(call);
      Admin admin = call.board().admin();
      try (ProgressBar bar = new ProgressBar(call.terminal().err(), "Restoring")) {
        admin.restore(snapshot, bar);
      }
      return call.report(
          () -> Payloads.digest(admin.digest()), out -> out.line("Restored " + tasks(call) + "."));
    }
  }

  private static void openToReplace(Call call) throws IOException {
    call.open(call.settings().location(), Boards.Builder::createOnFirstWrite);
    DiscardPrompt.confirm(call);
  }

  private static String tasks(Call call) {
    return Words.count(call.queries().summary().total(), "task");
  }

  private static void printReaped(List<Task> tasks, Call call) {
    if (tasks.isEmpty()) {
      call.out().line("No lease has run out.");
    }
    tasks.forEach(task -> call.out().line(TaskText.changed("Reaped", task)));
  }
}
