package dev.agentlaunchpad.board.impl;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Migration;
import dev.agentlaunchpad.board.Planner;
import dev.agentlaunchpad.board.StateReport;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.TasksFileReport;
import dev.agentlaunchpad.board.impl.internal.facade.BoardComponent;
import dev.agentlaunchpad.board.impl.internal.git.GitProgram;
import dev.agentlaunchpad.board.impl.internal.git.GitProtection;
import dev.agentlaunchpad.board.impl.internal.ledger.BoardSettings;
import dev.agentlaunchpad.board.impl.internal.reporting.StateInspection;
import dev.agentlaunchpad.board.impl.internal.store.MemoryStore;
import dev.agentlaunchpad.board.impl.internal.tasksfile.NewPlan;
import dev.agentlaunchpad.board.impl.internal.tasksfile.TasksFile;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.spi.RepositoryChecker;
import dev.agentlaunchpad.board.spi.Store;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * The way to a {@link Board}.
 *
 * <pre>{@code
 * try (Board board = Boards.builder().tasksFile(Path.of("tasks.json")).open()) {
 *   Task next = board.listTasks().get(0);
 *   board.claim(next.id(), "agent-1");
 *   board.submit(next.id(), "agent-1", commit);
 * }
 * }</pre>
 */
public final class Boards {
  private Boards() {}

  /** Starts with the default settings. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Reads a tasks file as a board would, or throws {@code INVALID_INPUT} with the place and cause.
   */
  public static TasksFileReport checkTasksFile(Path path) {
    record Report(@Override List<TaskSpec> tasks, @Override List<String> warnings)
        implements TasksFileReport {}
    TasksFile file = TasksFile.read(path);
    return new Report(List.copyOf(file.tasks()), List.copyOf(file.warnings(id -> false)));
  }

  /**
   * Reads tasks for {@link Planner#addTasks}: one, a list, or an object with {@code tasks}. Leaves
   * the stream open.
   *
   * @param fileName makes it YAML if it ends in {@code .yaml} or {@code .yml}; otherwise it is JSON
   * @throws BoardException {@code INVALID_INPUT} with the place and the cause
   */
  public static List<TaskSpec> readTasks(InputStream in, String fileName) throws IOException {
    return NewPlan.read(in, fileName);
  }

  /**
   * The settings of a board. Of the calls that choose a store, the last counts. Not thread-safe.
   */
  public static final class Builder {
    private final List<Path> allowedRoots = new ArrayList<>();
    private @Nullable Path tasksFile;
    private @Nullable Location location;
    private @Nullable Supplier<Store> ownStore;
    private @Nullable Path projectFolder;
    private @Nullable Path fixturesFolder;
    private @Nullable Clock clock;
    private @Nullable RepositoryChecker repositoryChecker;
    private @Nullable Duration keepAlive;
    private @Nullable Consumer<String> warnings;
    private Duration leaseDuration = Duration.ofMinutes(30);
    private String boardName = Location.DEFAULT_BOARD;
    private int hopLimit = 8;
    private boolean readOnly;
    private boolean defersTasksFile;
    private Location.IfMissing ifMissing = Location.IfMissing.REFUSE;
    private boolean bindLeases;

    private Builder() {}

    /** The file that defines tasks. It is read again when it changes, and never written. */
    public Builder tasksFile(Path path) {
      tasksFile = requireNonNull(path);
      return this;
    }

    /**
     * Lets only a change made through this board take the tasks file in. Until then, reads show the
     * file's tasks to this board alone, and no state is created. For a program that may only look.
     */
    public Builder deferTasksFile() {
      defersTasksFile = true;
      return this;
    }

    /**
     * Where the state is kept. Default: the tasks file's path with {@code .state.json} appended. A
     * name that ends in {@code .db} or {@code .sqlite} is a SQLite database, which needs {@code
     * org.xerial:sqlite-jdbc}; any other is a JSON file.
     */
    public Builder stateFile(Path path) {
      return at(new Location.InFile(requireNonNull(path)));
    }

    /**
     * As {@link #stateFile}, from text as a user gives it. That may also be a {@code postgresql://}
     * URL, which needs {@code org.postgresql:postgresql} and {@code com.zaxxer:HikariCP}.
     */
    public Builder state(String location) {
      return at(Location.parse(location));
    }

    /**
     * Keeps the state in the PostgreSQL database behind this data source, which stays the caller's
     * to close. The board borrows a connection for each call and commits on it, and holds one more
     * while anything waits for a change.
     */
    public Builder dataSource(DataSource source) {
      return at(Location.of(requireNonNull(source)));
    }

    /** Which board of a PostgreSQL database to use. Default: {@code default}. */
    public Builder boardName(String name) {
      boardName = checkBoardName(name);
      return this;
    }

    /** Keeps the state in memory, until the board is closed. */
    public Builder inMemory() {
      ownStore = MemoryStore::new;
      return this;
    }

    /** Keeps the state in this store, which the board closes with itself. */
    public Builder store(Store store) {
      requireNonNull(store);
      ownStore = () -> store;
      return this;
    }

    /** The length of a lease on a task that names none. Default 30 minutes. */
    public Builder leaseDuration(Duration duration) {
      leaseDuration = Checks.duration("The lease", duration);
      return this;
    }

    /** How many {@code reply_to} links may follow each other. Default 8. */
    public Builder hopLimit(int hops) {
      hopLimit = (int) Checks.range("The hop limit", hops, 0, 10_000);
      return this;
    }

    /** The board's time, in place of the system's or the database's. */
    public Builder clock(Clock clock) {
      this.clock = requireNonNull(clock);
      return this;
    }

    /** Answers questions about repositories, in place of the {@code git} program. */
    public Builder repositoryChecker(RepositoryChecker checker) {
      repositoryChecker = requireNonNull(checker);
      return this;
    }

    /**
     * Where relative repositories and artifacts start. Default: the folder of the tasks file, else
     * of the state file, else the current one.
     */
    public Builder projectFolder(Path folder) {
      projectFolder = folder.toAbsolutePath();
      return this;
    }

    /**
     * Adds a folder under which repositories and artifacts may lie. Default: the project folder and
     * the linked git worktrees of its repositories.
     */
    public Builder allowRoot(Path folder) {
      allowedRoots.add(folder.toAbsolutePath());
      return this;
    }

    /** A folder of fixtures, which come before those built in. */
    public Builder fixturesFolder(Path folder) {
      fixturesFolder = requireNonNull(folder);
      return this;
    }

    /** Refuses every change with {@code READ_ONLY}, and writes nothing to the store. */
    public Builder readOnly(boolean readOnly) {
      this.readOnly = readOnly;
      return this;
    }

    /** Starts a board with no tasks file. Off by default, so that a mistyped path is an error. */
    public Builder createIfMissing(boolean create) {
      ifMissing = create ? Location.IfMissing.CREATE : Location.IfMissing.REFUSE;
      return this;
    }

    /**
     * As {@link #createIfMissing}, but a missing board reads as empty and is created by its first
     * write. So a restore, a fixture or an import that is refused leaves nothing behind.
     */
    public Builder createOnFirstWrite() {
      ifMissing = Location.IfMissing.CREATE_LATER;
      return this;
    }

    /** Lets only this board object renew or finish the leases taken through it. */
    public Builder bindLeases(boolean bind) {
      bindLeases = bind;
      return this;
    }

    /** Renews the leases taken through this board until it closes, each for this long at most. */
    public Builder keepAlive(Duration ceiling) {
      keepAlive = Checks.duration("The keep-alive ceiling", ceiling);
      return this;
    }

    /**
     * Receives warnings, on any thread; it must not call the board. Default: {@link System.Logger}.
     */
    public Builder warnings(Consumer<String> listener) {
      warnings = requireNonNull(listener);
      return this;
    }

    /**
     * Opens the board and takes in its tasks file. A state file in a git work tree is added to the
     * repository's {@code .git/info/exclude}, so that {@code git clean -fd} spares it, unless the
     * board is read-only or lies in a {@link BoardFolder}.
     *
     * @throws BoardException {@code INVALID_INPUT} for a bad setting or tasks file, {@code
     *     STORAGE_ERROR} for a store that cannot be used
     */
    public Board open() {
      if (ownStore != null) {
        checkTasksFileIsThere();
        return open(settings(readOnly, null), ownStore.get());
      }
      BoardAddress.Found found = find();
      return open(settings(readOnly, found.address()), found.store());
    }

    /**
     * Moves the board, with its tokens and side tables, to a store that holds none, and verifies
     * the copy. The old store keeps only the new address, so these settings go on opening the
     * board. Boards that are open on it refuse every call from then on. A kill loses nothing.
     *
     * @param destination {@code sqlite} for a database beside the state file; a path that ends in
     *     {@code .db}, {@code .sqlite} or {@code .json}; or a {@code postgresql://} URL without a
     *     password
     * @throws BoardException {@code CONFLICT} if the destination holds a board, {@code
     *     INVALID_INPUT} for a board in memory or in a store of your own
     */
    public Migration migrate(String destination) {
      return migrate(destination, Location.DEFAULT_BOARD);
    }

    /** As {@link #migrate(String)}, to the board of this name in a PostgreSQL database. */
    public Migration migrate(String destination, String newBoardName) {
      if (ownStore != null) {
        throw Checks.invalid("Only a board in a file or in PostgreSQL can move; use a snapshot.");
      }
      BoardAddress target =
          BoardMigration.destination(location(), destination, checkBoardName(newBoardName));
      BoardAddress.Found found = find();
      BoardSettings settings = settings(readOnly, found.address());
      try (Board board = open(settings, found.store())) {
        // Any write takes the tasks file in and upgrades an older format.
        board.admin().reap();
        keepFromGit(target.location().file(), settings);
        return new BoardMigration(settings, address(), found.address(), target).run(found.store());
      }
    }

    /** Reports on the store, damaged or not, without writing to it or reading the tasks file. */
    public StateReport inspect() {
      BoardSettings settings = settings(true, null);
      if (ownStore != null) {
        return StateInspection.of("the given store", ownStore, settings);
      }
      try {
        BoardAddress.Found found = address().find(settings, Location.IfMissing.REFUSE);
        return StateInspection.of(found.address().describe(), found::store, settings);
      } catch (BoardException e) {
        return StateInspection.ofFailure(address().describe(), e);
      }
    }

    private Board open(BoardSettings settings, Store store) {
      // After a move the named file leads to the board, so losing either loses the board.
      keepFromGit(settings.namedStateFile(), settings);
      if (!Objects.equals(settings.stateFile(), settings.namedStateFile())) {
        keepFromGit(settings.stateFile(), settings);
      }
      return BoardComponent.open(
          settings, store, repositoryChecker != null ? repositoryChecker : new GitProgram());
    }

    private static void keepFromGit(@Nullable Path stateFile, BoardSettings settings) {
      if (stateFile != null && !settings.readOnly()) {
        GitProtection.excludeState(stateFile, settings.warnings());
      }
    }

    private BoardAddress.Found find() {
      checkTasksFileIsThere();
      return address()
          .find(
              settings(readOnly, null),
              tasksFile != null ? Location.IfMissing.CREATE_LATER : ifMissing);
    }

    /** Comes first, or a wrong path would be blamed on the state file that is named after it. */
    private void checkTasksFileIsThere() {
      if (tasksFile != null) {
        TasksFile.checkReadable(tasksFile);
      }
    }

    private BoardAddress address() {
      return new BoardAddress(location(), boardName);
    }

    private static String checkBoardName(String name) {
      if (Checks.id("The board's name", name).chars().anyMatch(Character::isISOControl)) {
        throw Checks.invalid("The board's name must not hold a control character.");
      }
      return name;
    }

    private Builder at(Location place) {
      location = place;
      ownStore = null;
      return this;
    }

    private Location location() {
      if (location != null) {
        return location;
      }
      if (tasksFile == null) {
        throw BoardException.naming(
            ErrorCode.INVALID_INPUT,
            "No board is named; give a tasks file (",
            Location.TASKS_FILE,
            ") or a state file (",
            Location.STATE,
            ").");
      }
      return new Location.InFile(Location.beside(tasksFile));
    }

    /** Takes where the board was found, once that is known. */
    private BoardSettings settings(boolean forReading, @Nullable BoardAddress found) {
      Path stateFile = ownStore == null ? location().file() : null;
      if ((ownStore != null || stateFile != null) && !boardName.equals(Location.DEFAULT_BOARD)) {
        throw BoardException.naming(
            ErrorCode.INVALID_INPUT,
            "Only PostgreSQL keeps boards by name. Leave out the name (",
            Location.BOARD_NAME,
            "), or give a postgresql:// URL (",
            Location.STATE,
            ").");
      }
      return new BoardSettings(
          tasksFile,
          found == null ? stateFile : found.location().file(),
          stateFile,
          ownStore != null,
          project(stateFile),
          List.copyOf(allowedRoots),
          fixturesFolder,
          leaseDuration,
          hopLimit,
          clock,
          forReading,
          defersTasksFile,
          bindLeases,
          keepAlive,
          warnings != null ? warnings : Builder::log);
    }

    private Path project(@Nullable Path stateFile) {
      if (projectFolder != null) {
        return projectFolder;
      }
      Path file = tasksFile != null ? tasksFile : stateFile;
      return file == null ? Path.of("").toAbsolutePath() : file.toAbsolutePath().resolveSibling("");
    }

    private static void log(String warning) {
      System.getLogger(Boards.class.getName()).log(System.Logger.Level.WARNING, warning);
    }
  }
}
