package dev.agentlaunchpad.board.impl;

import dev.agentlaunchpad.board.impl.internal.engine.Settings;
import dev.agentlaunchpad.board.impl.internal.store.JsonFileStore;
import dev.agentlaunchpad.board.impl.internal.store.StateFiles;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.spi.Store;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where a board's state is kept. The form of the name picks the store. */
final class Location {
  private final Path file;

  Location(Path file) {
    this.file = file;
  }

  static Location parse(String text) {
    try {
      return new Location(Path.of(Checks.text("The state file", text)));
    } catch (InvalidPathException e) {
      throw Checks.invalid("The state file is not a valid path: " + e.getReason() + ".");
    }
  }

  /** The real path, if the store is a file. */
  @Nullable Path file() {
    return StateFiles.realPath(file);
  }

  /** Opens the store. Only with {@code create} may it hold no board yet. */
  Store open(Settings settings, boolean create) {
    boolean exists = Files.exists(file);
    if (!exists && !create) {
      throw Checks.invalid(
          "There is no board at "
              + file
              + ". Check the state file (STATE_FILE, --state), or give a tasks file (TASKS_FILE, --tasks).");
    }
    Store store = new JsonFileStore(file, settings.warnings());
    if (!exists && settings.tasksFile() == null && !settings.readOnly()) {
      store.write(writer -> true);
    }
    return store;
  }

  @Override
  public String toString() {
    return file.toString();
  }
}
