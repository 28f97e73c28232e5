package dev.agentlaunchpad.board.impl.internal.ledger;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.impl.internal.model.MetaRecord;
import dev.agentlaunchpad.board.spi.Range;
import dev.agentlaunchpad.board.spi.Store;
import java.time.Instant;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import javax.inject.Inject;
import javax.inject.Singleton;
import org.jspecify.annotations.Nullable;

/**
 * The store as one open board uses it. Every transaction passes here, which refuses a store that
 * has come to hold another board, upgrades an older one, and gives the writes that wait for its
 * lock one deadline.
 */
@Singleton
public final class BoardStore {
  /** Stands for the id of a board that was made before boards had one. */
  public static final String UNNAMED = "unnamed";

  private final Store store;
  private final boolean isHostsOwn;
  private final Upgrade upgrade = new Upgrade();
  private final Lock turn = new ReentrantLock(/* fair= */ true);
  private volatile @Nullable String boardId;
  private volatile @Nullable Stall lastStall;

  /** A write that could not begin, and the {@link System#nanoTime} at which it gave up. */
  private record Stall(BoardException failure, long at) {}

  @Inject
  BoardStore(Store store, BoardSettings settings) {
    this.store = store;
    this.isHostsOwn = settings.hasHostsStore();
  }

  public <T> T read(Function<Store.Reader, T> work) {
    // Taken first, since a view that is older than this board's first change has no id yet.
    String expected = boardId;
    return store.read(
        reader -> {
          int format = identify(reader, expected).format();
          return work.apply(boardId == null ? reader : upgrade.view(reader, format));
        });
  }

  /** Runs a write for a call that was made at this {@link System#nanoTime}. */
  public <T> T write(long madeAt, Function<Store.Writer, T> work) {
    String newId = Long.toHexString(ThreadLocalRandom.current().nextLong());
    T result =
        inTurn(
            madeAt,
            writer -> {
              MetaRecord meta = identify(writer, boardId);
              if (meta.format() < MetaRecord.FORMAT) {
                Upgrade.run(writer, meta, requireNonNullElse(boardId, newId));
              }
              T done = work.apply(writer);
              if (isHostsOwn) {
                Upgrade.fence(writer);
              }
              return done;
            });
    if (boardId == null) {
      boardId = newId;
    }
    return result;
  }

  /** Whether this is a failure of the store that no waiting mends. */
  public static boolean needsRestart(Throwable thrown) {
    return thrown instanceof BoardException failure
        && failure.code() == ErrorCode.STORAGE_ERROR
        && !failure.isRetryable();
  }

  /** Throws unless the writer's lock can be had. Changes no board. */
  void checkLock() {
    inTurn(System.nanoTime(), writer -> true);
  }

  /** The failure that a call made at this time shares, as it was waiting while another gave up. */
  @Nullable BoardException stallSince(long madeAt) {
    Stall stall = lastStall;
    return stall != null && stall.at - madeAt > 0 ? stall.failure : null;
  }

  private <T> T inTurn(long madeAt, Function<Store.Writer, T> work) {
    AtomicBoolean began = new AtomicBoolean();
    turn.lock();
    try {
      BoardException stall = stallSince(madeAt);
      if (stall != null) {
        throw stall;
      }
      try {
        return store.write(
            writer -> {
              began.set(true);
              return work.apply(writer);
            });
      } catch (BoardException e) {
        if (!began.get()) {
          lastStall = new Stall(e, System.nanoTime());
        }
        throw e;
      }
    } finally {
      turn.unlock();
    }
  }

  private MetaRecord identify(Store.Reader reader, @Nullable String expected) {
    MetaRecord meta = new Ledger(reader, Instant.EPOCH).meta();
    if (meta.move() != null) {
      throw BoardException.needingRestart(
          "The board has moved to another store. Restart this program, which will then find it there.");
    }
    String found = meta.id();
    if (found == null && !reader.byKey(Range.ascending(" ", "~", 1)).isEmpty()) {
      found = UNNAMED;
    }
    if (expected == null && found != null) {
      boardId = found;
    } else if (!Objects.equals(expected, found)) {
      throw BoardException.needingRestart(
          "The board's state was removed while in use, and another board is in its place. Put the old one back, or restart to use the new one.");
    }
    return meta;
  }
}
