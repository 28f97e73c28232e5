package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.impl.internal.store.MemoryStore;
import dev.agentlaunchpad.board.spi.Document;
import dev.agentlaunchpad.board.spi.Range;
import dev.agentlaunchpad.board.spi.Store;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A host's own store knows no version, so the board keeps one in its records. */
class HostsStoreTest extends BoardFixture {
  private final Store own = new MemoryStore();

  @Override
  protected TestStore store() {
    return TestStore.MEMORY;
  }

  @Test
  void logEndsWithARecordThatFormatOneRefuses() {
    Board board = open(builder().store(own));

    board.admin().reset();

    List<Document> last = own.read(reader -> reader.byKey(Range.descending("event ", "event!", 1)));
    assertThat(last.get(0).json()).contains("upgrade Taskboard");
    assertThat(board.queries().lastSequence()).isEqualTo(1);
  }

  @Test
  void newerFormatIsCalledNewer() {
    Board running = open(builder().store(own));

    own.write(
        writer -> {
          writer.put(Document.of("meta board", "{\"format\":99,\"unheard_of\":1}"));
          return true;
        });

    assertNeedsRestart(running::listTasks, "newer format 99", "upgrade");
  }
}
