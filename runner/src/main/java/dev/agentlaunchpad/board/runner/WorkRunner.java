package dev.agentlaunchpad.board.runner;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.StopSignal;
import dev.agentlaunchpad.board.runner.internal.agent.AgentProgram;
import dev.agentlaunchpad.board.runner.internal.agent.ProgramSettings;
import dev.agentlaunchpad.board.runner.internal.work.WorkComponent;
import dev.agentlaunchpad.board.runner.internal.work.WorkSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program on task after task, in a folder of the caller's: what {@code taskboard work} does.
 */
public final class WorkRunner {
  private final Board board;
  private final String agentId;
  private final List<String> command;
  private final Path folder;
  private final StopSignal stop = new StopSignal();
  private @Nullable Path workTree;
  private String boardAddress = "";
  private ClaimOptions.Builder options = ClaimOptions.builder();
  private Duration timeout = Checks.LONGEST;
  private Map<String, String> environment = System.getenv();
  private Map<String, String> boardVariables = Map.of();
  private @Nullable Function<NextClaim, String> input;
  private OutputStream out = System.out;
  private OutputStream err = System.err;
  private Consumer<Notice> listener = notice -> {};

  /** The other calls set it up further, and have to come before {@link #run}. */
  public WorkRunner(Board board, String agentId, List<String> command, Path folder) {
    this.board = board;
    this.agentId = agentId;
    this.command = List.copyOf(command);
    this.folder = folder;
  }

  /** The top of the git work tree that holds the folder, whose commits are handed in. */
  public WorkRunner workTree(@Nullable Path top) {
    workTree = top;
    return this;
  }

  /** The board's state file or URL. Two workers of one name on one board exclude each other. */
  public WorkRunner boardAddress(String address) {
    boardAddress = address;
    return this;
  }

  /** The options of each claim, with the gate to take if there is one. */
  public WorkRunner claiming(ClaimOptions.Builder options) {
    this.options = options;
    return this;
  }

  /** The limit of one run of the program. Default: none. */
  public WorkRunner timeout(Duration limit) {
    timeout = limit;
    return this;
  }

  /** The program's variables, and those that lead it to the board. */
  public WorkRunner environment(Map<String, String> variables, Map<String, String> ofTheBoard) {
    environment = Map.copyOf(variables);
    boardVariables = Map.copyOf(ofTheBoard);
    return this;
  }

  /** Makes the program's stdin from its claim, and takes its stdout and stderr. */
  public WorkRunner streams(Function<NextClaim, String> input, OutputStream out, OutputStream err) {
    this.input = input;
    this.out = out;
    this.err = err;
    return this;
  }

  /** Told of all that happens. */
  public WorkRunner listener(Consumer<Notice> listener) {
    this.listener = listener;
    return this;
  }

  /** Runs until {@link #stop}, or until the board is drained if the options say so. */
  public void run() throws IOException, InterruptedException {
    if (workTree != null) {
      options.worktree(workTree.toString());
    }
    Clock clock = Clock.systemUTC();
    WorkComponent.factory()
        .create(
            board,
            new WorkSettings(
                agentId,
                AgentProgram.of(command),
                folder,
                workTree,
                boardAddress,
                options,
                out,
                err),
            ProgramSettings.of(environment, boardVariables, input, timeout),
            stop,
            clock,
            new Notices(listener, clock))
        .loop()
        .run();
  }

  /** Makes {@link #run} stop the program, release its task and return. */
  public void stop() {
    stop.request();
  }
}
