package dev.agentlaunchpad.board.cli.run;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.serve.HttpServing;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.work.Programs;
import dev.agentlaunchpad.board.cli.work.ShutdownHook;
import dev.agentlaunchpad.board.http.HttpServer;
import dev.agentlaunchpad.board.runner.Preview;
import dev.agentlaunchpad.board.runner.Report;
import dev.agentlaunchpad.board.runner.RunOption;
import dev.agentlaunchpad.board.runner.RunOptions;
import dev.agentlaunchpad.board.runner.Runner;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs agents on the plan, and ends with the report. */
final class RunCommand extends Command {
  private static final String ROOTS = "TASKBOARD_ALLOW_ROOTS";

  private static final Parameter SAVE =
      Parameter.flag("--save", "Write the given options to taskboard.yaml, and then run.");

  private static final Parameter DRY_RUN =
      Parameter.flag("--dry-run", "Print the settings and the order of work, and change nothing.");

  RunCommand() {
    super("run", "Take the plan to a git branch, checked.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of()
        .and(RunFlags.of(RunOption.all()))
        .and(List.of(SAVE, DRY_RUN))
        .details(
            "Each job runs the agent on one task after another, in a clean repository of its own. Its change is merged with the target and checked, and lands as one commit only if the check passes. Options that are not given come from taskboard.yaml at the project's top. It needs git 2.38 or later. Exit status: 0 if every task is done, 1 otherwise.")
        .example("run --with claude --jobs 3 --check 'npm test'")
        .example("run --check 'make test' --copy .env -- ./agent.sh")
        .example("run --jobs 0 --check 'make test' --stay");
  }

  @Override
  public int run(Call call) throws IOException, InterruptedException {
    boolean isDry = call.arguments().flag(DRY_RUN);
    call.arguments().exclusive(SAVE, DRY_RUN);
    RunOptions given = RunFlags.usage(RunOptions.NONE, () -> RunFlags.given(call.arguments()));
    Path folder = call.environment().folder();
    RunOptions options = RunFlags.usage(given, () -> RunOptions.read(folder).overriddenBy(given));
    Map<String, String> variables = new HashMap<>(call.settings().asVariables());
    Path workspaces = options.workspaces(folder, call.environment().variables());
    // Roots that the operator names leave out linked worktrees, and so the jobs' own.
    boolean hasRoots = variables.containsKey(ROOTS) && !isDry;
    if (hasRoots) {
      variables.put(
          ROOTS, variables.get(ROOTS) + File.pathSeparator + Files.createDirectories(workspaces));
    }
    RunDisplay display = new RunDisplay(call);
    Board board =
        call.open(
            call.settings().location(),
            boards -> (hasRoots ? boards.allowRoot(workspaces) : boards).warnings(display::warn));
    Runner.Builder builder =
        Runner.builder(board, folder)
            .options(options)
            .environment(Programs.environment(call))
            .agentVariables(variables)
            .input(Programs::input)
            .listener(display::show);
    String machine = call.agentFilter();
    Runner runner =
        RunFlags.usage(
            options, () -> (machine == null ? builder : builder.machine(machine)).build());
    if (isDry) {
      Preview preview = runner.preview();
      return call.report(() -> PreviewText.json(preview), out -> PreviewText.print(preview, out));
    }
    if (call.arguments().flag(SAVE)) {
      RunFlags.usage(given, () -> given.save(folder, call.environment().variables()))
          .forEach(display::warn);
      call.terminal().err().line("Saved the options in taskboard.yaml.");
      call.terminal().err().flush();
    }
    long start = board.queries().lastSequence();
    try (HttpServer unusedServer = serve(call, board, options);
        ShutdownHook unused = new ShutdownHook(runner::stop)) {
      boolean isDone;
      try (display) {
        display.start(board, runner);
        isDone = runner.run();
      } catch (BoardException e) {
        throw RunFlags.respell(e, options);
      }
      display.end(Report.after(start, board));
      return isDone ? DONE : FAILED;
    }
  }

  private static @Nullable HttpServer serve(Call call, Board board, RunOptions options) {
    return options.isOn(RunOption.HTTP)
        ? new HttpServing(call).startBeside(board, options.get(RunOption.PORT))
        : null;
  }
}
