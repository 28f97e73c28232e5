package dev.agentlaunchpad.board.impl;

import static dev.agentlaunchpad.board.impl.BoardAddress.metaOf;
import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Migration;
import dev.agentlaunchpad.board.impl.internal.ledger.BoardSettings;
import dev.agentlaunchpad.board.impl.internal.ledger.BoardStore;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.Kind;
import dev.agentlaunchpad.board.impl.internal.model.MetaRecord;
import dev.agentlaunchpad.board.impl.internal.model.Move;
import dev.agentlaunchpad.board.impl.internal.snapshot.LogicalState;
import dev.agentlaunchpad.board.impl.internal.snapshot.Snapshots;
import dev.agentlaunchpad.board.impl.internal.store.StateFiles;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.spi.Range;
import dev.agentlaunchpad.board.spi.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Moves a board to another store, so that exactly one store serves it at any moment.
 *
 * <ol>
 *   <li>Under the source's write lock, every record is copied. The copy is marked as arriving, and
 *       leads whoever opens it back to the source.
 *   <li>The copy is read back and compared.
 *   <li>The source's records give way to a mark that leads to the copy. That commit is the move.
 *   <li>The copy's mark is removed: here, or after a kill by the next process to open the board.
 * </ol>
 */
final class BoardMigration {
  private final BoardSettings settings;
  private final BoardAddress named;
  private final BoardAddress source;
  private final BoardAddress target;
  private final String moveId = UUID.randomUUID().toString();

  private record Moved(@Override String from, @Override String to, @Override String digest)
      implements Migration {}

  /** The digest leaves out history, tokens and side tables, so records are counted too. */
  private record Contents(String digest, List<Long> counts) {
    static Contents of(Ledger ledger) {
      return new Contents(
          Snapshots.fill(LogicalState.forDigest(ledger.now()), ledger).digest(),
          Stream.of(Kind.values()).map(kind -> ledger.all(kind).count()).toList());
    }
  }

  /** The board that the settings name is found at the source. */
  BoardMigration(
      BoardSettings settings, BoardAddress named, BoardAddress source, BoardAddress target) {
    this.settings = settings;
    this.named = named;
    this.source = source;
    this.target = target;
  }

  /** The store that {@code sqlite}, a path or a URL stands for, for a board named so. */
  static BoardAddress destination(Location named, String text, String boardName) {
    Location place = text.equals("sqlite") ? sqliteBeside(named) : Location.parse(text);
    if (place instanceof Location.Database database && database.address() == null) {
      throw Checks.invalid(
          "The old store will keep this URL, so leave the password out of it. Put that in ~/.pgpass, or set PGPASSWORD for every process.");
    }
    if (place instanceof Location.InFile file) {
      if (!boardName.equals(Location.DEFAULT_BOARD)) {
        throw Checks.invalid("Only PostgreSQL keeps boards by name; leave out the new name.");
      }
      // A mistyped word would otherwise make a JSON file of that name.
      if (!file.isSqlite() && !text.endsWith(".json") && !Files.exists(file.path())) {
        throw Checks.invalid(
            "To move a board, give sqlite, a file whose name ends in .db, .sqlite or .json, or a postgresql:// URL.");
      }
    }
    return new BoardAddress(place, boardName);
  }

  /** Takes the source's store, in which the board has had a change in the present format. */
  Migration run(Store store) {
    String boardId = requireNonNull(store.read(BoardAddress::metaOf).id());
    Contents contents;
    if (isSame(source, target)) {
      contents = store.read(reader -> Contents.of(new Ledger(reader, settings.now(reader))));
    } else {
      prepareTarget(boardId);
      contents = store.write(this::move);
      try (Store copy = target.open(settings)) {
        BoardAddress.completeArrival(copy, mark(target, source, /* isArriving= */ true));
      }
    }
    leadStraightToTarget();
    BoardAddress from = isSame(source, target) ? target : source;
    return new Moved(from.describe(), target.describe(), contents.digest());
  }

  /**
   * Makes the target before the source is locked, as that waits for every writer of its database.
   */
  private void prepareTarget(String boardId) {
    try (Store copy = target.open(settings)) {
      copy.read(reader -> checkVacant(reader, boardId));
      copy.write(writer -> true);
    }
  }

  private Contents move(Store.Writer writer) {
    Instant now = settings.now(writer);
    Ledger ledger = new Ledger((Store.Reader) writer, now);
    MetaRecord meta = ledger.meta();
    if (meta.move() != null) {
      throw new BoardException(
          ErrorCode.CONFLICT, "Another process has just moved the board. Look where it is now.");
    }
    try (Store copy = target.open(settings)) {
      copy.write(into -> copy(ledger, into));
    }
    Contents contents = Contents.of(ledger);
    // Opened anew, so that what is compared comes from the disk.
    try (Store copy = target.open(settings)) {
      if (!contents.equals(copy.read(reader -> Contents.of(new Ledger(reader, now))))) {
        throw new BoardException(
            ErrorCode.STORAGE_ERROR,
            "The copy at " + target.describe() + " differs, so the board stays where it is.");
      }
    }
    writer.clear();
    writer.put(meta.withMove(mark(source, target, /* isArriving= */ false)));
    return contents;
  }

  private boolean copy(Ledger from, Store.Writer into) {
    MetaRecord meta = from.meta();
    checkVacant(into, requireNonNull(meta.id()));
    into.clear();
    for (Kind kind : Kind.values()) {
      from.all(kind).forEach(into::put);
    }
    into.put(
        meta.withFeed(seenFromTarget(meta.feed()))
            .withMove(mark(target, source, /* isArriving= */ true)));
    return true;
  }

  /** Vacant too is a store that this board has left, or that has an unfinished copy of it. */
  private boolean checkVacant(Store.Reader reader, String boardId) {
    MetaRecord meta = metaOf(reader);
    Move move = meta.move();
    // Many boards from 1.0 share one id, so theirs is told by where the mark leads.
    boolean isLeftOver =
        move != null
            && boardId.equals(meta.id())
            && (!boardId.equals(BoardStore.UNNAMED)
                || move.place() == null
                || isSame(target.next(move), source));
    if (!isLeftOver && !reader.byKey(Range.ascending(" ", "~", 1)).isEmpty()) {
      throw new BoardException(
          ErrorCode.CONFLICT,
          target.describe() + " holds a board already. Name a place that has none.");
    }
    return true;
  }

  /** A second move must leave nothing that depends on the store in between. */
  private void leadStraightToTarget() {
    if (isSame(named, source) || isSame(named, target)) {
      return;
    }
    try (Store first = named.open(settings)) {
      first.write(
          writer -> {
            MetaRecord meta = metaOf(writer);
            if (meta.move() != null && !meta.move().isArriving()) {
              writer.put(meta.withMove(mark(named, target, /* isArriving= */ false)));
            }
            return true;
          });
    }
  }

  /** The tasks file is named from the state file's folder. */
  private MetaRecord.Feed seenFromTarget(MetaRecord.Feed feed) {
    if (feed.name() == null) {
      return feed;
    }
    Path state = source.location().file();
    Path file = state == null ? Path.of(feed.name()) : state.resolveSibling(feed.name());
    return new MetaRecord.Feed(
        BoardSettings.feedName(file.normalize(), target.location().file()),
        feed.fingerprint(),
        feed.warnings());
  }

  private Move mark(BoardAddress at, BoardAddress other, boolean isArriving) {
    Path project = StateFiles.realFolder(settings.projectFolder().resolve("any")).getParent();
    return other.markAt(at, moveId, isArriving, requireNonNull(project));
  }

  private static boolean isSame(BoardAddress one, BoardAddress other) {
    Path file = one.location().file();
    return file == null
        ? one.describe().equals(other.describe())
        : Objects.equals(file, other.location().file());
  }

  private static Location sqliteBeside(Location named) {
    if (!(named instanceof Location.InFile file)) {
      throw Checks.invalid("A database has no folder for SQLite; name the file, as in board.db.");
    }
    if (file.isSqlite()) {
      return named;
    }
    // Elsewhere the name starts with the old one, so that a pattern which ignores that covers it.
    return new Location.InFile(
        BoardFolder.holding(file.path()).isPresent() && file.path().endsWith("state.json")
            ? file.path().resolveSibling("state.db")
            : StateFiles.sibling(file.path(), ".db"));
  }
}
