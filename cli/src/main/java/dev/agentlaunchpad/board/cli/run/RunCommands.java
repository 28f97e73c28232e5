package dev.agentlaunchpad.board.cli.run;

import static java.util.stream.Collectors.joining;

import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.command.Definition;
import dev.agentlaunchpad.board.cli.command.Group;
import dev.agentlaunchpad.board.cli.command.OperationCommand;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.cli.view.Words;
import dev.agentlaunchpad.board.operations.RunOperations;

/** The commands that take a plan to its target branch. */
public final class RunCommands {
  private RunCommands() {}

  public static Group group() {
    return Group.of(
        "Run a plan",
        new PlanCommand(),
        new RunCommand(),
        Command.of("pause", "Have the live run start no attempt.", RunCommands::pause),
        Command.of("resume", "End the pause, or change the number of jobs.", RunCommands::resume),
        new LogsCommand(),
        Command.of(
            "diff",
            "Print a task's change: under way, saved, handed in or landed.",
            DiffAndClean::diff),
        Command.of(
            "clean",
            "Remove idle workspaces, and the branches of finished tasks.",
            DiffAndClean::clean),
        new ReportCommand());
  }

  private static Definition pause() {
    return OperationCommand.of(RunOperations.PAUSE)
        .details("Attempts that are under way finish and land. To stop one, use `block`.")
        .example("pause")
        .says(runs -> Text.of("Paused. No attempt starts until `taskboard resume`."));
  }

  private static Definition resume() {
    return OperationCommand.of(RunOperations.RESUME)
        .example("resume")
        .example("resume --jobs 2")
        .says(
            runs ->
                Text.of(
                    runs.stream()
                        .map(run -> Words.count(run.jobs(), "job"))
                        .collect(joining(", and another run with ", "Running with ", "."))));
  }
}
