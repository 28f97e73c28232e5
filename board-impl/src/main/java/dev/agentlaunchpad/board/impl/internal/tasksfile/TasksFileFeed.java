package dev.agentlaunchpad.board.impl.internal.tasksfile;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.impl.internal.ledger.BoardSettings;
import dev.agentlaunchpad.board.impl.internal.ledger.BoardStore;
import dev.agentlaunchpad.board.impl.internal.ledger.Definitions;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.ledger.SlowWork;
import dev.agentlaunchpad.board.impl.internal.model.MetaRecord;
import dev.agentlaunchpad.board.impl.internal.store.FileStamp;
import dev.agentlaunchpad.board.spi.Store;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the board in step with its tasks file, at the cost of one look at the file for each call.
 */
public final class TasksFileFeed implements Definitions {
  private final Path path;
  private final BoardStore store;
  private final BoardSettings settings;

  /** The file as last taken in; null while it may still change unnoticed. */
  private volatile @Nullable FileStamp settled;

  /**
   * The fingerprint of the file that the board held at the last call, be it this one or another.
   */
  private volatile @Nullable String known;

  /** The fingerprint of this file when it was last read, and its warnings given. */
  private @Nullable String lastRead;

  private @Nullable String lastComplaint;

  /** A file that the store has not taken in, and the board as if it had. */
  private volatile @Nullable TasksFilePreview preview;

  public TasksFileFeed(Path path, BoardStore store, BoardSettings settings) {
    this.path = path;
    this.store = store;
    this.settings = settings;
  }

  @Override
  public synchronized void start() {
    FileStamp stamp = settledStamp();
    takeIn(/* forWriting= */ false, System.nanoTime());
    settled = stamp;
  }

  /** If the file is broken, the last good board stays. */
  @Override
  public void refresh(boolean forWriting, long madeAt) {
    FileStamp stamp = settledStamp();
    if (stamp != null && stamp.equals(settled) && !(forWriting && preview != null)) {
      return;
    }
    synchronized (this) {
      try {
        takeIn(forWriting, madeAt);
        lastComplaint = null;
      } catch (BoardException e) {
        if (e.code() != ErrorCode.INVALID_INPUT) {
          throw e;
        }
        if (forWriting) {
          preview = null;
        }
        if (!Objects.equals(e.getMessage(), lastComplaint)) {
          lastComplaint = e.getMessage();
          settings.warnings().accept(lastComplaint + " The board keeps the tasks that it had.");
        }
      }
      settled = stamp;
    }
  }

  @Override
  public Store.Reader view(Store.Reader reader) {
    TasksFilePreview unsaved = preview;
    return unsaved == null ? reader : unsaved.over(reader);
  }

  /** Warns if another process has made another file the board's. */
  @Override
  public void observe(Ledger ledger) {
    MetaRecord.Feed feed = ledger.meta().feed();
    if (!Objects.equals(feed.fingerprint(), known)) {
      known = feed.fingerprint();
      if (feed.isOtherThan(settings.feedName())) {
        warn(
            "another process now feeds the board from "
                + feed.name()
                + ", whose tasks count in place of these. Give every process the same file.");
      }
    }
  }

  private void takeIn(boolean forWriting, long madeAt) {
    String current = TasksFile.fingerprintOf(path);
    MetaRecord.Feed before = store.read(TasksFileFeed::feedOf);
    if (current.equals(lastRead) && preview == null && before.isOtherThan(settings.feedName())) {
      // Only an edit takes the board back from another file, or two processes would take turns.
      return;
    }
    List<String> warnings = before.warnings();
    if (current.equals(before.fingerprint())) {
      preview = null;
    } else if (settings.readOnly() || (settings.defersTasksFile() && !forWriting)) {
      TasksFilePreview unsaved = new TasksFilePreview(TasksFile.read(path), settings);
      warnings = store.read(reader -> feedOf(unsaved.over(reader))).warnings();
      preview = unsaved;
      if (before.isOtherThan(settings.feedName()) && !current.equals(lastRead)) {
        warn(
            "the board is fed from "
                + before.name()
                + ". This file shows in its place, to you alone until you change something.");
      }
    } else {
      TasksFile file = TasksFile.read(path);
      warnings =
          store.write(
              madeAt,
              writer ->
                  TasksFileIntake.run(
                      new Ledger(writer, settings.now(writer), SlowWork.NONE),
                      latest(file),
                      settings.feedName()));
      preview = null;
      if (before.isOtherThan(settings.feedName())) {
        warn("it now feeds the board for everyone, in place of " + before.name() + ".");
      }
    }
    known = current;
    if (!current.equals(lastRead)) {
      lastRead = current;
      warnings.forEach(this::warn);
    }
  }

  private void warn(String warning) {
    settings.warnings().accept("Tasks file " + path + ": " + warning);
  }

  private static MetaRecord.Feed feedOf(Store.Reader reader) {
    return new Ledger(reader, Instant.EPOCH).meta().feed();
  }

  /** While this process waited for the lock, another may have taken in a later edit. */
  private static TasksFile latest(TasksFile file) {
    return file.fingerprint().equals(TasksFile.fingerprintOf(file.path()))
        ? file
        : TasksFile.read(file.path());
  }

  private @Nullable FileStamp settledStamp() {
    FileStamp stamp = FileStamp.orMissing(path);
    return stamp.isFresh() ? null : stamp;
  }
}
