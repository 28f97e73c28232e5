package dev.agentlaunchpad.board.cli.work;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Claiming;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.syntax.UsageException;
import dev.agentlaunchpad.board.impl.BoardFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The command line of {@code work}. */
public final class WorkCommand extends Command {
  private static final Parameter DRAIN =
      Parameter.flag("--drain", "Exit 0 once nothing more can become ready.");
  private static final Parameter COMMAND =
      Parameter.commandLine("COMMAND", "The program and its arguments. No shell reads them.");

  public WorkCommand() {
    super("work", "Run a program on task after task.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(COMMAND, DRAIN, Claiming.CAPABILITY, Claiming.WORKTREE)
        .details(
            "For each task the program gets the claim and its brief as JSON on stdin, and the id in TASKBOARD_TASK_ID. The lease is renewed while it runs. Exit 0 completes the task, with the new git HEAD if there is one; any other status fails it with the end of stderr. Ctrl-C releases the task, and losing the lease stops the program.")
        .example("work --agent agent-1 --drain -- ./do-task.sh");
  }

  @Override
  public int run(Call call) throws IOException, InterruptedException {
    Arguments arguments = call.arguments();
    Path folder =
        requireNonNullElse(arguments.optionalPath(Claiming.WORKTREE), call.environment().folder());
    if (!Files.isDirectory(folder)) {
      throw new UsageException("--worktree must be a folder, and " + folder + " is not.");
    }
    ClaimOptions.Builder options =
        Claiming.options(arguments).stopWhenDrained(arguments.flag(DRAIN));
    BoardFolder.workTreeOf(folder).ifPresent(top -> options.worktree(top.toString()));
    Map<String, String> variables = new HashMap<>(call.environment().variables());
    variables.put(requireNonNull(Call.AGENT.variable()), call.agent());
    variables.putAll(call.settings().asVariables());
    Program program = new Program(arguments.all(COMMAND), folder, variables);
    try (StopSignal stop = StopSignal.onShutdown()) {
      new WorkLoop(call, program, stop).run(options.build());
    }
    return DONE;
  }
}
