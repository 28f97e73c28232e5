package dev.agentlaunchpad.board.impl.internal.tasksfile;

import dev.agentlaunchpad.board.impl.internal.ledger.BoardSettings;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.ledger.SlowWork;
import dev.agentlaunchpad.board.impl.internal.model.Keys;
import dev.agentlaunchpad.board.impl.internal.store.Overlay;
import dev.agentlaunchpad.board.spi.Store;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The board as if a tasks file had been taken in, for a process that only looks. */
final class TasksFilePreview {
  private final TasksFile file;
  private final BoardSettings settings;
  private List<Object> madeFrom = List.of();
  private @Nullable Overlay changes;

  TasksFilePreview(TasksFile file, BoardSettings settings) {
    this.file = file;
    this.settings = settings;
  }

  synchronized Store.Reader over(Store.Reader reader) {
    Ledger stored = new Ledger(reader, settings.now(reader));
    if (file.fingerprint().equals(stored.meta().feed().fingerprint())) {
      return reader;
    }
    List<Object> position = List.of(stored.meta(), stored.lastSequence());
    if (changes == null || !position.equals(madeFrom)) {
      Overlay overlay = new Overlay(reader);
      Ledger previewed = new Ledger(overlay, stored.now(), SlowWork.NONE);
      TasksFileIntake.run(previewed, file, settings.feedName());
      // Real events will get these numbers, and a follower that had seen them would skip those.
      for (long sequence = previewed.lastSequence(); sequence > stored.lastSequence(); sequence--) {
        overlay.remove(Keys.event(sequence));
      }
      changes = overlay;
      madeFrom = position;
    }
    return changes.on(reader);
  }
}
