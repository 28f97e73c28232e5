package dev.agentlaunchpad.board.cli.command;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Planner;
import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.Worker;
import dev.agentlaunchpad.board.cli.settings.BoardLocation;
import dev.agentlaunchpad.board.cli.settings.Settings;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Environment;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Terminal;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.impl.BoardFolder;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.SecretDigests;
import dev.agentlaunchpad.board.operations.Masking;
import dev.agentlaunchpad.board.operations.Operation;
import dev.agentlaunchpad.board.operations.Result;
import dev.agentlaunchpad.board.runner.Project;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** One run of a command. The board is opened at first use and closed with the call. */
public final class Call implements AutoCloseable {
  public static final Parameter TASK_ID = Parameter.argument("ID", "The task.");

  public static final Parameter AGENT =
      Parameter.option("--agent", "AGENT", "Who is acting.").orVariable("TASKBOARD_AGENT");
  public static final Parameter JSON =
      Parameter.flag("--json", "Print JSON: the matching MCP tool's payload.");

  private final Arguments arguments;
  private final Environment environment;
  private final Terminal terminal;
  private final Settings settings;
  private @Nullable Board board;

  @Inject
  Call(Arguments arguments, Environment environment, Terminal terminal, Settings settings) {
    this.arguments = arguments;
    this.environment = environment;
    this.terminal = terminal;
    this.settings = settings;
  }

  public Arguments arguments() {
    return arguments;
  }

  public Environment environment() {
    return environment;
  }

  public Terminal terminal() {
    return terminal;
  }

  public Settings settings() {
    return settings;
  }

  public Output out() {
    return terminal.out();
  }

  public String taskId() {
    return arguments.required(TASK_ID);
  }

  public String agent() {
    return arguments.required(AGENT);
  }

  /** The agent to filter by. The variable says who is asking, so only the flag counts here. */
  public @Nullable String agentFilter() {
    return arguments.has(AGENT) ? agent() : null;
  }

  /** Opened so that a command which only looks changes nothing for others. */
  public Board board() {
    return board == null ? open(settings.location(), Boards.Builder::deferTasksFile) : board;
  }

  /** Opens the board that {@link #board} then returns, with more than the shared settings. */
  public Board open(BoardLocation location, UnaryOperator<Boards.Builder> extras) {
    board = settings.open(location, extras);
    return board;
  }

  /** What runs have left in the repository here, or else in the board's. */
  public Project project() {
    return Project.of(board(), environment.folder(), environment.variables());
  }

  public Queries queries() {
    return board().queries();
  }

  public Worker worker() {
    String agent = agent();
    return board().worker(agent);
  }

  /** The name in which a planner acts; null for none. A person at a terminal has git's. */
  public @Nullable String plannerName() {
    if (arguments.optional(AGENT) != null) {
      return agent();
    }
    return terminal.interactive() ? BoardFolder.gitUser(environment.folder()).orElse(null) : null;
  }

  public String requiredPlannerName() {
    String name = plannerName();
    return name == null ? agent() : name;
  }

  public Planner planner() {
    String name = plannerName();
    return name == null ? board().planner() : board().planner(name);
  }

  /**
   * Runs an operation. Its refusal names flags to a person, and parameters under {@code --json}.
   */
  public <R> Result<R> run(Operation<R> operation, Flags flags, Map<String, ?> values) {
    try {
      return operation.run(board(), masking().apply(values));
    } catch (BoardException e) {
      throw wantsJson() ? e : flags.respell(e);
    }
  }

  /** What keeps the secrets of an agent of {@code run} or {@code work} off the board. */
  public Masking masking() {
    String digests = environment.variable(SecretDigests.VARIABLE);
    return digests == null ? Masking.NONE : new Masking(SecretDigests.mask(digests));
  }

  /** The file that this parameter names, or standard input for {@code -}. */
  public InputStream input(Parameter file) throws IOException {
    if (arguments.required(file).equals("-")) {
      return terminal.in();
    }
    Path path = arguments.path(file);
    if (Files.isDirectory(path)) {
      throw new FileSystemException(path.toString(), null, "is a folder, not a file");
    }
    return Files.newInputStream(path);
  }

  public boolean wantsJson() {
    return arguments.flag(JSON);
  }

  /** Prints the payload for {@code --json}, and otherwise has the result shown for people. */
  public int report(Supplier<?> payload, Consumer<Output> forPeople) {
    if (wantsJson()) {
      // A line's escapes are JSON's own, so the value stays the same.
      out().line(Json.text(payload.get()));
    } else {
      forPeople.accept(out());
    }
    return Command.DONE;
  }

  /** As {@link #report(Supplier, Consumer)}, for a result of one line. */
  public int report(Object payload, Text line) {
    return report(() -> payload, out -> out.line(line));
  }

  @Override
  public void close() {
    if (board != null) {
      board.close();
    }
  }
}
