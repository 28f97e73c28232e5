package dev.agentlaunchpad.board.impl.internal.engine;

import dev.agentlaunchpad.board.impl.internal.model.Kind;
import dev.agentlaunchpad.board.impl.internal.model.Stored;
import dev.agentlaunchpad.board.impl.internal.store.MemoryStore;
import dev.agentlaunchpad.board.impl.internal.tasksfile.TasksFile;
import dev.agentlaunchpad.board.spi.Store;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A copy of the board in memory with a tasks file taken in, for a process that may not write. */
final class Preview {
  private final TasksFile file;
  private final Settings settings;
  private List<Long> copiedAt = List.of();
  private Store.@Nullable Reader copy;

  Preview(TasksFile file, Settings settings) {
    this.file = file;
    this.settings = settings;
  }

  synchronized Store.Reader over(Store.Reader reader) {
    Ledger stored = new Ledger(reader, settings.now(reader));
    if (file.fingerprint().equals(stored.meta().fingerprint())) {
      return reader;
    }
    List<Long> position = List.of(stored.meta().epoch(), stored.lastSequence());
    if (copy == null || !position.equals(copiedAt)) {
      MemoryStore memory = new MemoryStore();
      memory.write(
          writer -> {
            for (Kind kind : Kind.values()) {
              stored.scan(kind.prefix(), Stored.class).forEach(writer::put);
            }
            return Intake.run(new Ledger(writer, stored.now(), Outside.NONE), file);
          });
      // Nothing writes to this store again, so its reader stays valid.
      copy = memory.read(documents -> documents);
      copiedAt = position;
    }
    return copy;
  }
}
