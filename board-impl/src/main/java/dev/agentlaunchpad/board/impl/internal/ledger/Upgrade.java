package dev.agentlaunchpad.board.impl.internal.ledger;

import dev.agentlaunchpad.board.impl.internal.model.Index;
import dev.agentlaunchpad.board.impl.internal.model.Keys;
import dev.agentlaunchpad.board.impl.internal.model.Kind;
import dev.agentlaunchpad.board.impl.internal.model.MetaRecord;
import dev.agentlaunchpad.board.impl.internal.store.Overlay;
import dev.agentlaunchpad.board.spi.Document;
import dev.agentlaunchpad.board.spi.Range;
import dev.agentlaunchpad.board.spi.Store;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Brings a board of an older format to the present one, in the transaction of its first change.
 * Until then, reads that need what it lacks get that from memory.
 */
final class Upgrade {
  /**
   * The last format that added an index or a counter which older records belong in. Older boards
   * have theirs rebuilt. Those of format 3 hold only records with its new keys.
   */
  private static final int LAST_DERIVED_FORMAT = 2;

  /**
   * Taskboard 1.0 knows no format of a host's own store. Before it logs anything it reads the last
   * event, which this key makes one that it refuses.
   */
  private static final Document FENCE =
      Document.of(Keys.PAST_EVENTS, "{\"format 2: upgrade Taskboard\":true}");

  private List<Object> rebuiltFrom = List.of();
  private @Nullable Overlay rebuilt;

  /** New keys need no step here, as the readers of records give each a default. */
  static void run(Store.Writer writer, MetaRecord meta, String boardId) {
    Ledger ledger = new Ledger(writer, Instant.EPOCH, SlowWork.NONE);
    ledger.put(meta.upgraded(boardId));
    if (meta.format() < LAST_DERIVED_FORMAT) {
      ledger.rebuild(Kind.TASK);
    }
  }

  static void fence(Store.Writer writer) {
    if (writer.get(FENCE.key()) == null) {
      writer.put(FENCE);
    }
  }

  /** The board as if it had been upgraded. The core calls need nothing new, and so cost no more. */
  Store.Reader view(Store.Reader old, int format) {
    if (format >= LAST_DERIVED_FORMAT) {
      return old;
    }
    return new Store.Reader() {
      private Store.@Nullable Reader upgraded;

      @Override
      public Optional<Instant> time() {
        return old.time();
      }

      @Override
      public @Nullable Document get(String key) {
        return readerFor(!key.startsWith(Kind.COUNTER.prefix())).get(key);
      }

      @Override
      public List<Document> byKey(Range range) {
        return readerFor(!range.from().startsWith(Kind.COUNTER.prefix())).byKey(range);
      }

      @Override
      public List<Map.Entry<String, Document>> byIndex(Range range) {
        return readerFor(Index.isKeptIn(format, range.from())).byIndex(range);
      }

      private Store.Reader readerFor(boolean isStored) {
        if (isStored) {
          return old;
        }
        if (upgraded == null) {
          upgraded = rebuiltOn(old);
        }
        return upgraded;
      }
    };
  }

  private synchronized Store.Reader rebuiltOn(Store.Reader old) {
    Ledger stored = new Ledger(old, Instant.EPOCH);
    List<Object> position = List.of(stored.meta(), stored.lastSequence());
    if (rebuilt == null || !position.equals(rebuiltFrom)) {
      rebuilt = null;
      Overlay overlay = new Overlay(old);
      run(overlay, stored.meta(), "");
      rebuilt = overlay;
      rebuiltFrom = position;
    }
    return rebuilt.on(old);
  }
}
