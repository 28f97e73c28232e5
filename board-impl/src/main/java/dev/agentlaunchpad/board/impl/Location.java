package dev.agentlaunchpad.board.impl;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.BoardException.Parameter;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.impl.internal.ledger.BoardSettings;
import dev.agentlaunchpad.board.impl.internal.store.JsonFileStore;
import dev.agentlaunchpad.board.impl.internal.store.StateFiles;
import dev.agentlaunchpad.board.impl.internal.store.jdbc.JdbcStore;
import dev.agentlaunchpad.board.impl.internal.store.jdbc.PostgresUrl;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.spi.Store;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Where a board's state is kept. The form of the name picks the store. Only the SQL stores lead to
 * {@code java.sql} and a driver.
 */
sealed interface Location {
  Parameter TASKS_FILE = new Parameter("Builder.tasksFile");
  Parameter STATE = new Parameter("Builder.state");
  Parameter BOARD_NAME = new Parameter("Builder.boardName");

  String DEFAULT_BOARD = "default";

  /** What opening does where there is no board. */
  enum IfMissing {
    REFUSE,
    CREATE,
    CREATE_LATER
  }

  static Location parse(String text) {
    if (Checks.isUrl(Checks.text("The state file", text))) {
      PostgresUrl url = PostgresUrl.parse(text, System.getenv());
      String address = PostgresUrl.holdsPassword(text) ? null : text.strip();
      return new Database(url.toString(), address, board -> JdbcStore.postgres(url, board));
    }
    try {
      return new InFile(Path.of(text));
    } catch (InvalidPathException e) {
      throw Checks.invalid("The state file is not a valid path: " + e.getReason() + ".");
    }
  }

  /** The default state file of a tasks file. */
  static Path beside(Path tasksFile) {
    return tasksFile.resolveSibling(tasksFile.getFileName() + ".state.json");
  }

  static Location of(DataSource source) {
    return new Database("the data source", null, board -> JdbcStore.postgres(source, board));
  }

  /** The real path, if the store is a file. */
  @Nullable Path file();

  /** The place in words, with no password. */
  String describe(String board);

  /** Opens the store. One that holds no board gets it with its first write. */
  Store open(BoardSettings settings, String board, IfMissing ifMissing);

  /** Makes a new board exist at once, if that is asked for. */
  private static Store started(
      Store store, BooleanSupplier exists, BoardSettings settings, IfMissing ifMissing) {
    try {
      if (!exists.getAsBoolean() && ifMissing == IfMissing.CREATE && !settings.readOnly()) {
        store.write(writer -> true);
      }
      return store;
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
  }

  private static BoardException noBoard(String place, Object... settings) {
    List<Object> parts = new ArrayList<>(List.of("There is no board at " + place + ". Check "));
    Collections.addAll(parts, settings);
    Collections.addAll(parts, ", or give a tasks file (", TASKS_FILE, ").");
    return BoardException.naming(ErrorCode.INVALID_INPUT, parts.toArray());
  }

  /** A JSON or SQLite file. */
  record InFile(Path path) implements Location {
    boolean isSqlite() {
      String name = path.toString().toLowerCase(Locale.ROOT);
      return name.endsWith(".db") || name.endsWith(".sqlite");
    }

    @Override
    public Path file() {
      return StateFiles.realPath(path);
    }

    @Override
    public String describe(String board) {
      return path.toString();
    }

    @Override
    public Store open(BoardSettings settings, String board, IfMissing ifMissing) {
      boolean exists = Files.exists(path);
      if (!exists && ifMissing == IfMissing.REFUSE) {
        throw noBoard(path.toString(), "the state file (", STATE, ")");
      }
      Store store =
          isSqlite()
              ? JdbcStore.sqlite(path, settings.readOnly())
              : new JsonFileStore(path, settings.warnings());
      return started(store, () -> exists, settings, ifMissing);
    }
  }

  /**
   * A PostgreSQL database, which holds boards by name.
   *
   * @param address its URL, if that may be written down
   */
  record Database(String name, @Nullable String address, Function<String, JdbcStore> stores)
      implements Location {
    @Override
    public @Nullable Path file() {
      return null;
    }

    @Override
    public String describe(String board) {
      return name + " (board \"" + board + "\")";
    }

    @Override
    public Store open(BoardSettings settings, String board, IfMissing ifMissing) {
      JdbcStore store = stores.apply(board);
      BooleanSupplier exists =
          () -> {
            boolean found = store.hasBoard();
            if (!found && ifMissing == IfMissing.REFUSE) {
              throw noBoard(
                  describe(board), "the URL (", STATE, ") and the board's name (", BOARD_NAME, ")");
            }
            return found;
          };
      return started(store, exists, settings, ifMissing);
    }
  }
}
