package dev.agentlaunchpad.board.cli.run;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.syntax.UsageException;
import dev.agentlaunchpad.board.cli.work.Programs;
import dev.agentlaunchpad.board.cli.work.ShutdownHook;
import dev.agentlaunchpad.board.runner.Report;
import dev.agentlaunchpad.board.runner.Runner;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Runs agents on the plan, and ends with the report. */
final class RunCommand extends Command {
  private static final String ROOTS = "TASKBOARD_ALLOW_ROOTS";

  RunCommand() {
    super("run", "Take the plan to a git branch, checked.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of()
        .and(RunOptions.ALL)
        .details(
            "Each job runs the agent on one task after another, in a clean repository of its own. Its change is merged with the target and checked, and lands as one commit only if the check passes. It needs git 2.38 or later. Exit status: 0 if every task is done, 1 otherwise.")
        .example("run --with claude --jobs 3 --check 'npm test'")
        .example("run --check 'make test' --copy .env -- ./agent.sh")
        .example("run --jobs 0 --check 'make test' --stay");
  }

  @Override
  public int run(Call call) throws IOException, InterruptedException {
    Map<String, String> variables = new HashMap<>(call.settings().asVariables());
    Path workspaces = RunOptions.workspaces(call);
    // Roots that the operator names leave out linked worktrees, and so the jobs' own.
    if (variables.containsKey(ROOTS)) {
      variables.put(
          ROOTS, variables.get(ROOTS) + File.pathSeparator + Files.createDirectories(workspaces));
    }
    RunDisplay display = new RunDisplay(call);
    Board board =
        call.open(
            call.settings().location(),
            builder ->
                (variables.containsKey(ROOTS) ? builder.allowRoot(workspaces) : builder)
                    .warnings(display::warn));
    Runner runner =
        RunOptions.build(
            call,
            Runner.builder(board, call.environment().folder())
                .environment(Programs.environment(call))
                .agentVariables(variables)
                .input(Programs::input)
                .listener(display::show));
    long start = board.queries().lastSequence();
    try (ShutdownHook unused = new ShutdownHook(runner::stop)) {
      boolean isDone;
      try (display) {
        display.start(board, runner, start);
        isDone = runner.run();
      } catch (BoardException e) {
        String message = e.message(RunOptions::flagFor);
        throw e.parameter() != null
            ? new UsageException(message)
            : new BoardException(e.code(), message, e);
      }
      display.end(Report.after(start, board));
      return isDone ? DONE : FAILED;
    }
  }
}
