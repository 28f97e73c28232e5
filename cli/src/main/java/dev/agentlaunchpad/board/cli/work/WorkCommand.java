package dev.agentlaunchpad.board.cli.work;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Claiming;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.settings.BoardLocation;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.syntax.UsageException;
import dev.agentlaunchpad.board.impl.BoardFolder;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.runner.WorkRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** The command line of {@code work}. */
public final class WorkCommand extends Command {
  private static final Parameter DRAIN =
      Parameter.flag("--drain", "Exit 0 once nothing more can become ready.");
  private static final Parameter GATE =
      Parameter.option(
          "--gate",
          "GATE",
          "Judge the work at check, review or land: exit 0 passes it, 1 rejects it with the output, and any other status lets go.");
  private static final Parameter TIMEOUT =
      Parameter.option(
          "--timeout", "TIME", "Stop the program after so long, as in 90s or 1h. Default: never.");
  private static final Parameter COMMAND =
      Parameter.commandLine("COMMAND", "The program and its arguments. No shell reads them.");

  public WorkCommand() {
    super("work", "Run a program on task after task.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(COMMAND, DRAIN, GATE, TIMEOUT, Claiming.CAPABILITY, Claiming.WORKTREE)
        .details(
            "For each task the program gets the claim and its brief as JSON on stdin, the id in TASKBOARD_TASK_ID and a Markdown prompt in the file TASKBOARD_PROMPT. It may answer with JSON in the file TASKBOARD_RESULT. The lease is renewed while it runs. Exit 0 completes the task, with the new git HEAD if there is one; 75 releases it and pauses; any other status fails it with the end of the output. Ctrl-C releases the task, and losing the lease stops the program.")
        .example("work --agent agent-1 --drain -- ./do-task.sh")
        .example("work --agent ci --gate check -- ./check-commit.sh");
  }

  @Override
  public int run(Call call) throws IOException, InterruptedException {
    WorkRunner runner = runner(call);
    try (ShutdownHook unused = new ShutdownHook(runner::stop)) {
      runner.run();
    }
    return DONE;
  }

  private static WorkRunner runner(Call call) {
    Arguments arguments = call.arguments();
    Path folder =
        requireNonNullElse(arguments.optionalPath(Claiming.WORKTREE), call.environment().folder());
    if (!Files.isDirectory(folder)) {
      throw new UsageException("--worktree must be a folder, and " + folder + " is not.");
    }
    ClaimOptions.Builder options =
        Claiming.options(arguments)
            .stopWhenDrained(arguments.flag(DRAIN))
            .gate(arguments.optionalWord(GATE, Gate.class));
    String agent = call.agent();
    Duration timeout = requireNonNullElse(Programs.limit(arguments, TIMEOUT), Checks.LONGEST);
    return new WorkRunner(call.board(), agent, arguments.all(COMMAND), folder)
        .workTree(BoardFolder.workTreeOf(folder).orElse(null))
        .boardAddress(state(call.settings().location()))
        .claiming(options)
        .timeout(timeout)
        .environment(Programs.environment(call), call.settings().asVariables())
        .streams(Programs::input, call.out().bytes(), call.terminal().err().bytes())
        .listener(notice -> call.terminal().tell(NoticeText.line(notice)));
  }

  /** One spelling for each board, however the settings name it. */
  private static String state(BoardLocation location) {
    String state = location.state();
    if (state != null && Checks.isUrl(state)) {
      return state + " " + requireNonNullElse(location.boardName(), "default");
    }
    Path file =
        state != null ? Path.of(state) : BoardFolder.stateFor(requireNonNull(location.tasksFile()));
    try {
      return file.toFile().getCanonicalPath();
    } catch (IOException e) {
      return file.toString();
    }
  }
}
