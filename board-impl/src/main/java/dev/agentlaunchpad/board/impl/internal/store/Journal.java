package dev.agentlaunchpad.board.impl.internal.store;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.impl.internal.json.IoFailures;
import dev.agentlaunchpad.board.impl.internal.model.Keys;
import dev.agentlaunchpad.board.impl.internal.model.Kind;
import dev.agentlaunchpad.board.impl.internal.model.MetaRecord;
import dev.agentlaunchpad.board.impl.internal.model.Stored;
import dev.agentlaunchpad.board.spi.Document;
import dev.agentlaunchpad.board.spi.Range;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import okio.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * The state file as a series of commits: catching up with it, and adding to it. One thread at a
 * time uses it.
 */
final class Journal {
  /** Superseded records lighter than this are not worth a rewrite, however small the board. */
  private static final long TOLERATED_WEIGHT = 256 * 1024;

  /** About as much as is parsed in ten milliseconds. */
  private static final long QUICKLY_READ_BYTES = 256 * 1024;

  private final Path path;
  private final OpenFile state;
  private final Consumer<String> warnings;

  private JournalPosition place = JournalPosition.NO_FILE;
  private long version = JournalFormat.VERSION;
  private long liveWeight;
  private long totalWeight;

  Journal(Path path, OpenFile state, Consumer<String> warnings) {
    this.path = path;
    this.state = state;
    this.warnings = warnings;
  }

  /** Whether no file was there when this last looked, or it has not looked yet. */
  boolean hasNoFile() {
    return place.stamp().isMissing() && place.isClosed();
  }

  boolean isAtEndOf(FileStamp current) {
    return place.isAtEndOf(current);
  }

  /** Whether catching up with a file of this stamp would keep other writers waiting. */
  boolean isFarBehind(FileStamp current) {
    long known =
        place.isAtEndOf(current)
            ? current.size()
            : place.mayContinueIn(current) ? place.end() + place.unfinishedBytes() : 0;
    return current.size() - known > QUICKLY_READ_BYTES;
  }

  /** Brings the documents up to the open file, in place if that has only grown. */
  Documents catchUp(Documents documents, FileStamp current) throws IOException {
    if (place.isAtEndOf(current)) {
      return documents;
    }
    if (current.size() <= 0 && place.commits() > 0) {
      throw BoardException.needingRestart(
          "The state file "
              + path
              + " was removed or emptied while in use. Put it back, or restart to begin a new board.");
    }
    if (current.isMissing()) {
      place = JournalPosition.NO_FILE;
      return documents;
    }
    JournalPosition before = place;
    place = before.lost();
    JournalReader reader = state.reader();
    JournalReader.Reading reading =
        before.mayContinueIn(current) && reader.has(before.signature(), before.end())
            ? reader.readAdded(before.end(), before.commits())
            : null;
    Documents target = documents;
    if (reading == null) {
      reading = readAll(reader);
      target = new Documents();
      version = reading.replay().version;
      liveWeight = 0;
      totalWeight = 0;
    }
    for (Map.Entry<String, @Nullable Stored> change : reading.replay().changes.entrySet()) {
      liveWeight +=
          weight(change.getValue()) - weight(target.set(change.getKey(), change.getValue()));
    }
    totalWeight += reading.replay().weight;
    if (target != documents && isOlderCopy(target, documents)) {
      warnings.accept(
          "The state file "
              + path
              + " was replaced by an older copy, so its latest changes are gone.");
    }
    place = JournalPosition.at(reading.end(), reading.replay().commits, reader, current);
    return target;
  }

  /** Makes a draft durable, or throws and leaves the file as it was. Needs the writer's lock. */
  void commit(UndoableWriter draft) {
    try {
      // An older file gets its new version with the commit, so that older programs refuse it.
      if (draft.wasCleared() || place.end() < 0 || version < JournalFormat.VERSION) {
        rewrite(draft.result().all());
        return;
      }
      append(draft);
      if (totalWeight - liveWeight > Math.max(liveWeight, TOLERATED_WEIGHT)) {
        compact(draft.result().all());
      }
    } catch (IOException e) {
      place = place.lost();
      throw StateFiles.failure("write", path, e);
    } catch (RuntimeException | Error e) {
      // The caller takes the draft back, though the file may have it. Only the file can tell.
      place = place.lost();
      throw e;
    }
  }

  /** Gives an empty file its opening, so that its first commit is appended like any other. */
  void begin() throws IOException {
    rewrite(List.of());
  }

  long version() {
    return version;
  }

  long size() {
    return Math.max(place.stamp().size(), 0);
  }

  List<String> flaws() {
    return place.unfinishedBytes() == 0
        ? List.of()
        : List.of(
            "The last commit is unfinished ("
                + place.unfinishedBytes()
                + " bytes from byte "
                + place.end()
                + "). It was never acknowledged, and the next change sets it aside.");
  }

  private JournalReader.Reading readAll(JournalReader reader) throws IOException {
    try {
      return reader.readAll();
    } catch (BoardException e) {
      throw new BoardException(
          ErrorCode.STORAGE_ERROR,
          "Cannot use the state file %s: %s The file is left as it is."
              .formatted(path, e.getMessage()),
          e);
    }
  }

  private void append(UndoableWriter draft) throws IOException {
    List<Stored> records = new ArrayList<>();
    List<String> removed = new ArrayList<>();
    long added = 0;
    long superseded = 0;
    for (Map.Entry<String, @Nullable Document> change : draft.replaced().entrySet()) {
      Document document = draft.get(change.getKey());
      if (document == null) {
        removed.add(change.getKey());
      } else {
        records.add(Stored.of(document));
      }
      added += weight(document);
      superseded += weight(change.getValue());
    }
    Buffer line = new Buffer();
    JournalFormat.writeCommit(place.commits() + 1, records, removed, line);
    long end = place.end() + line.size();
    JournalSignature signature = place.signature().after(line);
    if (!place.isClosed()) {
      setAsideUnfinished();
      JournalWriter.close(state, place.end());
    }
    JournalWriter.append(state, place.end(), line);
    FileStamp stamp = FileStamp.of(path);
    if (!stamp.isSameFile(place.stamp())) {
      throw new IOException(
          "it was removed or replaced during the change, which a copy that is put back may or may not hold");
    }
    place = new JournalPosition(stamp, end, place.commits() + 1, signature, true, 0);
    totalWeight += added;
    liveWeight += added - superseded;
  }

  private void setAsideUnfinished() throws IOException {
    long bytes = place.unfinishedBytes();
    if (bytes > 0) {
      Path aside =
          JournalWriter.setAside(path, state.reader().span(place.end(), place.end() + bytes));
      warnings.accept(
          "The state file "
              + path
              + " ended in an unfinished commit, which was never acknowledged. Its "
              + bytes
              + " bytes are now in "
              + aside
              + ".");
    }
  }

  /** The commit is durable already, so a failure here costs only space. */
  private void compact(Collection<Document> documents) {
    try {
      rewrite(documents);
    } catch (IOException e) {
      totalWeight = liveWeight;
      warnings.accept(
          "Could not compact the state file " + path + ": " + IoFailures.cause(e) + ".");
    }
  }

  private void rewrite(Collection<Document> documents) throws IOException {
    setAsideUnfinished();
    place = JournalWriter.rewrite(path, state, documents);
    version = JournalFormat.VERSION;
    liveWeight = 0;
    for (Document document : documents) {
      liveWeight += weight(document);
    }
    totalWeight = liveWeight;
  }

  /**
   * Whether this is the same board at an earlier time, as after {@code git stash} of a tracked
   * file.
   */
  private static boolean isOlderCopy(Documents read, Documents known) {
    if (!(read.get(MetaRecord.KEY) instanceof MetaRecord now
        && known.get(MetaRecord.KEY) instanceof MetaRecord before
        && Objects.equals(now.id(), before.id())
        && now.move() == null)) {
      return false;
    }
    return now.epoch() == before.epoch()
        ? lastEventKey(read).compareTo(lastEventKey(known)) < 0
        : now.epoch() < before.epoch();
  }

  private static String lastEventKey(Documents documents) {
    String events = Kind.EVENT.prefix();
    List<Document> last = documents.byKey(Range.descending(events, Keys.end(events), 1));
    return last.isEmpty() ? "" : last.get(0).key();
  }

  private static int weight(@Nullable Document document) {
    return document == null ? 0 : Stored.of(document).weight();
  }
}
