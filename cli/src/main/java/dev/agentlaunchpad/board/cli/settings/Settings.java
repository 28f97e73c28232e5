package dev.agentlaunchpad.board.cli.settings;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Environment;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.UsageException;
import dev.agentlaunchpad.board.cli.terminal.Terminal;
import dev.agentlaunchpad.board.impl.BoardFolder;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Loose;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** The settings that every command shares, and the board that they describe. */
public final class Settings {
  public static final Parameter TASKS =
      Parameter.option("--tasks", "FILE", "The JSON or YAML file of tasks.")
          .orVariable("TASKS_FILE");
  public static final Parameter STATE =
      Parameter.option(
              "--state",
              "FILE",
              "Where the state is kept: a JSON file, a SQLite file (.db) or a postgresql:// URL. Default: the tasks file's name plus .state.json.")
          .orVariable("STATE_FILE");
  private static final Parameter BOARD =
      Parameter.option("--board", "NAME", "Which board of a PostgreSQL database. Default: default.")
          .orVariable("TASKBOARD_BOARD");
  public static final Parameter LEASE =
      Parameter.option("--lease-seconds", "SECONDS", "The length of a lease. Default: 1800.")
          .orVariable("LEASE_SECONDS");
  private static final Parameter HOP_LIMIT =
      Parameter.option("--hop-limit", "N", "The longest chain of replies. Default: 8.")
          .orVariable("TASKBOARD_HOP_LIMIT");
  private static final Parameter ROOTS =
      Parameter.repeated(
              "--allow-root",
              "FOLDER",
              "Where repositories and artifacts may lie. Default: the project folder and its linked git worktrees.")
          .orVariable("TASKBOARD_ALLOW_ROOTS");
  private static final Parameter FIXTURES =
      Parameter.option("--fixtures-dir", "FOLDER", "Fixtures besides those built in.")
          .orVariable("TASKBOARD_FIXTURES_DIR");
  private static final Parameter READ_ONLY =
      Parameter.flag("--read-only", "Refuse every change.").orVariable("TASKBOARD_READ_ONLY");

  public static final List<Parameter> ALL =
      List.of(TASKS, STATE, BOARD, LEASE, HOP_LIMIT, ROOTS, FIXTURES, READ_ONLY);

  private static final Map<String, Parameter> BUILDER_CALLS =
      Map.of("Builder.tasksFile", TASKS, "Builder.state", STATE, "Builder.boardName", BOARD);

  private final Arguments arguments;
  private final Environment environment;
  private final Terminal terminal;
  private final Parameter tasksSetting;
  private final Parameter stateSetting;
  private final Parameter leaseSetting;

  @Inject
  Settings(Arguments arguments, Environment environment, Terminal terminal) {
    this.arguments = arguments;
    this.environment = environment;
    this.terminal = terminal;
    // Half of an inherited location would join one board's tasks to another board's state.
    boolean isLocated = arguments.optional(TASKS) != null || arguments.optional(STATE) != null;
    tasksSetting = isLocated ? TASKS : inherited(TASKS);
    stateSetting = isLocated ? STATE : inherited(STATE);
    leaseSetting = arguments.optional(LEASE) != null ? LEASE : inherited(LEASE);
  }

  /** Whether a flag or a variable says where the board is. */
  public boolean namesBoard() {
    return arguments.optional(tasksSetting) != null || arguments.optional(stateSetting) != null;
  }

  public boolean isReadOnly() {
    return arguments.flag(READ_ONLY);
  }

  /** The board that the settings name, or else the nearest {@code .taskboard} folder. */
  public BoardLocation location() {

    String board = arguments.optional(BOARD);
    if (!namesBoard()) {
      return BoardLocation.of(nearestFolder(), board);
    }
    Path tasks = arguments.optionalPath(tasksSetting);
    String state = arguments.optional(stateSetting);
    if (state != null && Checks.isUrl(state)) {
      return new BoardLocation(tasks, state, null, board);
    }
    Path stateFile = arguments.optionalPath(stateSetting);
    Path effective = stateFile != null ? stateFile : BoardFolder.stateFor(requireNonNull(tasks));
    Optional<BoardFolder> folder =
        BoardFolder.holding(effective).filter(found -> found.stateFile().equals(effective));
    if (folder.isEmpty()) {
      return new BoardLocation(tasks, stateFile == null ? null : stateFile.toString(), null, board);
    }
    BoardLocation own = BoardLocation.of(folder.get(), board);
    return new BoardLocation(
        tasks == null ? own.tasksFile() : tasks, own.state(), own.projectFolder(), board);
  }

  private BoardFolder nearestFolder() {
    return BoardFolder.find(environment.folder()).orElseThrow(Settings::noBoard);
  }

  /** A builder with every setting applied. */
  public Boards.Builder builder(BoardLocation location) {
    Boards.Builder builder = Boards.builder().readOnly(isReadOnly()).warnings(terminal::warn);
    if (location.tasksFile() != null) {
      builder.tasksFile(location.tasksFile());
    }
    if (location.state() != null) {
      builder.state(location.state());
    }
    String boardName = location.boardName();
    if (boardName != null) {
      Checks.at(BOARD.mention(), () -> builder.boardName(boardName));
    }
    if (location.projectFolder() != null) {
      builder.projectFolder(location.projectFolder());
    }
    Duration lease = arguments.seconds(leaseSetting);
    if (lease != null) {
      builder.leaseDuration(lease);
    }
    arguments.read(
        HOP_LIMIT,
        (name, value) -> {
          int hops = (int) Loose.integer(name, value, 0, Integer.MAX_VALUE);
          return Checks.at(name, () -> builder.hopLimit(hops));
        });
    if (arguments.optional(FIXTURES) != null) {
      builder.fixturesFolder(folder(FIXTURES, arguments.required(FIXTURES)));
    }
    for (String root : roots()) {
      builder.allowRoot(Path.of(root));
    }
    return builder;
  }

  /** Opens the board, hides its folder from git, and warns if worktrees have separate boards. */
  public Board open(BoardLocation location, UnaryOperator<Boards.Builder> extras) {
    Boards.Builder builder = extras.apply(builder(location));
    Path stateFile = location.stateFile();
    boolean isNew = stateFile != null && !Files.exists(stateFile);
    Board board = open(builder, location);
    if (stateFile != null && !isReadOnly()) {
      BoardFolder.holding(stateFile).ifPresent(folder -> protect(folder, isNew));
    }
    if (location.tasksFile() != null && !namesBoard()) {
      nearestFolder().warnIfSplit(terminal::warn);
    } else if (location.tasksFile() != null && arguments.optional(stateSetting) == null) {
      BoardFolder.warnIfSplit(location.tasksFile(), terminal::warn);
    }
    return board;
  }

  /**
   * A failure is reported only for a new board. Otherwise every command would warn in a sandbox
   * that makes {@code .git} read-only.
   */
  private void protect(BoardFolder folder, boolean isNew) {
    try {
      folder.protect(terminal::warn);
    } catch (IOException e) {
      if (isNew) {
        terminal.warn(String.valueOf(e.getMessage()));
      }
    }
  }

  /** A refusal starts with the setting that led to it, unless it names that setting already. */
  private Board open(Boards.Builder builder, BoardLocation location) {
    try {
      return builder.open();
    } catch (BoardException e) {
      boolean isOfTasks = location.tasksFile() != null && e.code() == ErrorCode.INVALID_INPUT;
      Parameter cause = isOfTasks ? tasksSetting : stateSetting;
      boolean isNamed =
          BUILDER_CALLS.entrySet().stream()
              .anyMatch(call -> call.getValue().equals(cause) && e.names(call.getKey()));
      throw isNamed || !namesBoard()
          ? e
          : BoardException.wrapping(e.code(), cause.mention() + ": ", e);
    }
  }

  /** Spells a call of the library's builder as the setting that makes it. Other names stay. */
  public static String spell(String parameter) {
    Parameter setting = BUILDER_CALLS.get(parameter);
    return setting == null ? parameter : setting.variable() + ", " + setting.name();
  }

  /**
   * The {@code TASKBOARD_} variables that lead another process, in any folder, to this board with
   * these settings.
   */
  public Map<String, String> asVariables() {
    BoardLocation location = location();
    Map<String, String> variables = new HashMap<>();
    put(variables, inherited(TASKS), location.tasksFile());
    put(variables, inherited(STATE), location.state());
    put(variables, BOARD, location.boardName());
    put(variables, inherited(LEASE), arguments.optional(leaseSetting));
    put(variables, HOP_LIMIT, arguments.optional(HOP_LIMIT));
    put(variables, FIXTURES, arguments.optionalPath(FIXTURES));
    put(variables, ROOTS, roots().isEmpty() ? null : String.join(File.pathSeparator, roots()));
    return variables;
  }

  /** As flags, the settings that were given besides those of the board's location. */
  public List<String> asFlags() {
    List<String> flags = new ArrayList<>();
    for (Parameter setting : List.of(leaseSetting, HOP_LIMIT)) {
      if (arguments.optional(setting) != null) {
        flags.addAll(List.of(setting.name(), arguments.required(setting)));
      }
    }
    if (arguments.optional(FIXTURES) != null) {
      flags.addAll(List.of(FIXTURES.name(), arguments.path(FIXTURES).toString()));
    }
    roots().forEach(root -> flags.addAll(List.of(ROOTS.name(), root)));
    return flags;
  }

  /**
   * The setting as {@code run} and {@code work} pass it to their programs. A project's own programs
   * may use its bare name too.
   */
  private static Parameter inherited(Parameter setting) {
    return setting.orVariable("TASKBOARD_" + setting.variable());
  }

  private static void put(
      Map<String, String> variables, Parameter setting, @Nullable Object value) {
    if (value != null) {
      variables.put(requireNonNull(setting.variable()), value.toString());
    }
  }

  private List<String> roots() {
    List<String> given = arguments.all(ROOTS);
    if (given.isEmpty() && arguments.optional(ROOTS) != null) {
      given = List.of(arguments.required(ROOTS).split(File.pathSeparator, -1));
    }
    List<String> roots = new ArrayList<>();
    for (String root : given) {
      roots.add(folder(ROOTS, root).toString());
    }
    return roots;
  }

  private Path folder(Parameter setting, String value) {
    Path folder = arguments.resolve(setting, value);
    if (value.isEmpty() || !Files.isDirectory(folder)) {
      throw new UsageException(
          setting.mention() + " must be a folder, and \"" + value + "\" is not.");
    }
    return folder;
  }

  private static UsageException noBoard() {
    return new UsageException(
        "No board here. Set %s to a tasks file or %s to an existing board, or run `taskboard init`."
            .formatted(TASKS.mention(), STATE.mention()));
  }
}
