package dev.agentlaunchpad.board.impl.internal.engine;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.impl.internal.model.MetaRecord;
import dev.agentlaunchpad.board.impl.internal.store.FileStamp;
import dev.agentlaunchpad.board.impl.internal.tasksfile.TasksFile;
import dev.agentlaunchpad.board.spi.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import javax.inject.Inject;
import javax.inject.Singleton;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the board in step with its tasks file, at the cost of one look at the file for each call.
 */
@Singleton
final class TasksFileFeed {
  private final Store store;
  private final Settings settings;

  /** The file as last taken in; null while it may still change unnoticed. */
  private volatile @Nullable FileStamp settled;

  /** The fingerprint of the file whose warnings were last given. */
  private @Nullable String warnedOf;

  private @Nullable String lastComplaint;

  /** On a read-only board: a file that the store has not taken in, and the board as if it had. */
  private volatile @Nullable Preview preview;

  @Inject
  TasksFileFeed(Store store, Settings settings) {
    this.store = store;
    this.settings = settings;
  }

  /** The first intake, at which a broken file is an error. */
  synchronized void start() {
    Path path = settings.tasksFile();
    if (path == null) {
      store.read(reader -> new Ledger(reader, Instant.EPOCH).meta());
    } else {
      FileStamp stamp = settledStamp(path);
      takeIn(path);
      settled = stamp;
    }
  }

  /** Takes in a changed file. If it is broken, the last good board stays. */
  void refresh() {
    Path path = settings.tasksFile();
    if (path == null) {
      return;
    }
    FileStamp stamp = settledStamp(path);
    if (stamp != null && stamp.equals(settled)) {
      return;
    }
    synchronized (this) {
      try {
        takeIn(path);
        lastComplaint = null;
      } catch (BoardException e) {
        if (e.code() != ErrorCode.INVALID_INPUT) {
          throw e;
        }
        if (!Objects.equals(e.getMessage(), lastComplaint)) {
          lastComplaint = e.getMessage();
          settings.warnings().accept(lastComplaint + " The board keeps the tasks that it had.");
        }
      }
      settled = stamp;
    }
  }

  /** What a read should see in place of the store. */
  Store.Reader view(Store.Reader reader) {
    Preview unsaved = preview;
    return unsaved == null ? reader : unsaved.over(reader);
  }

  private void takeIn(Path path) {
    String current = TasksFile.fingerprintOf(path);

    MetaRecord meta = store.read(reader -> new Ledger(reader, Instant.EPOCH).meta());
    List<String> warnings = meta.warnings();
    if (current.equals(meta.fingerprint())) {
      preview = null;
    } else if (settings.readOnly()) {
      TasksFile file = TasksFile.read(path);
      Preview unsaved = new Preview(file, settings);
      warnings =
          store.read(reader -> new Ledger(unsaved.over(reader), Instant.EPOCH).meta().warnings());
      preview = unsaved;
    } else {
      TasksFile file = TasksFile.read(path);
      warnings =
          store.write(
              writer ->
                  Intake.run(new Ledger(writer, settings.now(writer), Outside.NONE), latest(file)));
    }
    if (!current.equals(warnedOf)) {
      warnedOf = current;
      for (String warning : warnings) {
        settings.warnings().accept("Tasks file " + path + ": " + warning);
      }
    }
  }

  /** While this process waited for the lock, another may have taken in a later edit. */
  private static TasksFile latest(TasksFile file) {
    return file.fingerprint().equals(TasksFile.fingerprintOf(file.path()))
        ? file
        : TasksFile.read(file.path());
  }

  private static @Nullable FileStamp settledStamp(Path path) {
    try {
      FileStamp stamp = FileStamp.of(path);
      return stamp.isFresh() ? null : stamp;
    } catch (IOException e) {
      // Reading the file meets the same failure, and reports it.
      return null;
    }
  }
}
