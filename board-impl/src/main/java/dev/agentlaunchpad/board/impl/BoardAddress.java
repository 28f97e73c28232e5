package dev.agentlaunchpad.board.impl;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.impl.internal.ledger.BoardSettings;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.MetaRecord;
import dev.agentlaunchpad.board.impl.internal.model.Move;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.spi.Store;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A store and a board in it, which may have {@linkplain BoardMigration moved} on from there. */
record BoardAddress(Location location, String boardName) {
  /** Only stores that were edited or copied by hand can lead round in a circle. */
  private static final int MOST_MOVES = 32;

  /** The store that serves a board, open. */
  record Found(BoardAddress address, Store store) {}

  String describe() {
    return location.describe(boardName);
  }

  /** This very store, whatever it holds. A missing one is made by its first write. */
  Store open(BoardSettings settings) {
    return location.open(settings, boardName, Location.IfMissing.CREATE_LATER);
  }

  /** Follows the board's moves, and completes one that was cut short after it had taken effect. */
  Found find(BoardSettings settings, Location.IfMissing ifMissing) {
    return follow(location.open(settings, boardName, ifMissing), null, settings, 0);
  }

  /** The mark by which the store at {@code holder} leads here. */
  Move markAt(BoardAddress holder, String moveId, boolean isArriving, Path projectFolder) {
    if (location instanceof Location.Database database) {
      return new Move(moveId, isArriving, database.address(), boardName);
    }
    Path file = Objects.requireNonNull(location.file());
    Path holdersFile = holder.location.file();
    Path folder = holdersFile == null ? null : holdersFile.getParent();
    // Files that lie together are moved and mounted together.
    boolean isNear =
        folder != null
            && (file.startsWith(folder)
                || (file.startsWith(projectFolder) && folder.startsWith(projectFolder)));
    Path place = folder != null && isNear ? folder.relativize(file) : file;
    return new Move(moveId, isArriving, place.toString(), null);
  }

  /** Lets a copy serve its board, unless another process has seen to that. */
  static void completeArrival(Store store, Move arriving) {
    store.write(
        writer -> {
          MetaRecord meta = metaOf(writer);
          if (arriving.equals(meta.move())) {
            writer.put(meta.withMove(null));
          }
          return true;
        });
  }

  static MetaRecord metaOf(Store.Reader reader) {
    return new Ledger(reader, Instant.EPOCH).meta();
  }

  /** Takes this address's store, and the record that led here, if any. */
  private Found follow(Store store, @Nullable MetaRecord from, BoardSettings settings, int moves) {
    MetaRecord meta;
    Move move;
    try {
      meta = store.read(BoardAddress::metaOf);
      if (from != null && (!Objects.equals(from.id(), meta.id()) || moves == MOST_MOVES)) {
        throw failure(
            "It is not there. Put it back, or to begin a new board, name another state or remove this one.");
      }
      move = meta.move();
      if (move == null) {
        return new Found(this, store);
      }
      Move left = from == null ? null : from.move();
      if (move.isArriving() && left != null && left.id().equals(move.id())) {
        if (settings.readOnly()) {
          throw failure("The move was cut short. Any command that is not read-only completes it.");
        }
        completeArrival(store, move);
        return new Found(this, store);
      }
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
    store.close();
    BoardAddress next = next(move);
    try {
      return next.follow(next.open(settings), meta, settings, moves + 1);
    } catch (BoardException e) {
      String step =
          move.isArriving() ? " is an unfinished copy of the board at " : " has moved to ";
      throw BoardException.wrapping(
          ErrorCode.STORAGE_ERROR, describe() + step + next.describe() + ". ", e);
    }
  }

  /** Where a mark in this store leads. */
  BoardAddress next(Move move) {
    String place = move.place();
    if (place == null) {
      throw failure(
          describe()
              + " is an unfinished copy of a board. Run the same `taskboard migrate` again.");
    }
    Path file = location.file();
    return new BoardAddress(
        file == null || Checks.isUrl(place)
            ? Location.parse(place)
            : new Location.InFile(file.resolveSibling(place).normalize()),
        requireNonNullElse(move.boardName(), Location.DEFAULT_BOARD));
  }

  private static BoardException failure(String message) {
    return BoardException.needingRestart(message);
  }
}
