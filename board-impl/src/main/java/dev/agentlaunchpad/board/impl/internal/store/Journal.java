package dev.agentlaunchpad.board.impl.internal.store;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.impl.internal.json.IoFailures;
import dev.agentlaunchpad.board.impl.internal.model.Stored;
import dev.agentlaunchpad.board.spi.Document;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import okio.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * One process's place in the state file: how far it has read, and where the next commit goes. Its
 * callers hold the {@link LockFile}, and one thread at a time uses it.
 */
final class Journal {
  /** Superseded records lighter than this are not worth a rewrite, however small the board. */
  private static final long TOLERATED_WEIGHT = 256 * 1024;

  private final Path path;
  private final Consumer<String> warnings;

  /** The file as last read or written; null if it has to be read again from its start. */
  private @Nullable FileStamp stamp;

  private @Nullable FileStamp stampWhenAsked;
  private Landmarks landmarks = Landmarks.NONE;

  /** Where the next commit goes; negative if the file has to be rewritten first. */
  private long end = -1;

  private long commits;
  private boolean closed = true;
  private long unfinishedBytes;
  private long liveWeight;
  private long totalWeight;

  Journal(Path path, Consumer<String> warnings) {
    this.path = path;
    this.warnings = warnings;
  }

  /** Whether there may be anything to catch up with. This alone needs no lock. */
  boolean hasMoved() {
    return !closed || !currentStamp().equals(stamp);
  }

  boolean changedSinceAsked() {
    FileStamp before = stampWhenAsked;
    stampWhenAsked = currentStamp();
    return !stampWhenAsked.equals(before);
  }

  /** Brings the documents up to the file, in place if the file has only grown. */
  Documents catchUp(Documents documents) {
    FileStamp current = currentStamp();
    if (closed && current.equals(stamp)) {
      return documents;
    }
    if (current.size() <= 0 && commits > 0) {
      throw new BoardException(
          ErrorCode.STORAGE_ERROR,
          "The state file "
              + path
              + " was removed or emptied while in use. Put it back, or restart to begin a new board.");
    }
    if (current.size() < 0) {
      stamp = current;
      end = -1;
      return documents;
    }
    boolean grown = stamp != null && end >= 0 && (!closed || current.size() > stamp.size());
    stamp = null;
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
      JournalReader reader = new JournalReader(file);
      JournalReader.Reading reading =
          grown && reader.has(landmarks, end) ? reader.readAdded(end, commits) : null;
      Documents target = documents;
      if (reading == null) {
        reading = readAll(reader);
        target = new Documents();
        liveWeight = 0;
        totalWeight = 0;
      }
      for (Map.Entry<String, @Nullable Stored> change : reading.replay().changes.entrySet()) {
        liveWeight +=
            weight(change.getValue()) - weight(target.set(change.getKey(), change.getValue()));
      }
      totalWeight += reading.replay().weight;
      commits = reading.replay().commits;
      standAt(reading.end(), reader, current);
      return target;
    } catch (IOException e) {
      throw StateFiles.failure("read", path, e);
    }
  }

  /** Makes a draft durable, or throws and leaves the file as it was. */
  void commit(Draft draft) {
    try {
      if (draft.wasCleared() || end < 0) {
        rewrite(draft.result().all());
        return;
      }
      append(draft);
      if (totalWeight - liveWeight > Math.max(liveWeight, TOLERATED_WEIGHT)) {
        compact(draft.result().all());
      }
    } catch (IOException e) {
      stamp = null;
      throw StateFiles.failure("write", path, e);
    } catch (RuntimeException | Error e) {
      // The caller takes the draft back, though the file may have it. Only the file can tell.
      stamp = null;
      throw e;
    }
  }

  /** Gives a new board its file. Its first commit is then appended like any other. */
  void createIfMissing() {
    if (stamp != null && stamp.size() <= 0) {
      try {
        rewrite(List.of());
      } catch (IOException e) {
        throw StateFiles.failure("create", path, e);
      }
    }
  }

  long size() {
    return stamp == null ? 0 : Math.max(stamp.size(), 0);
  }

  List<String> flaws() {
    return unfinishedBytes == 0
        ? List.of()
        : List.of(
            "The last commit is unfinished ("
                + unfinishedBytes
                + " bytes from byte "
                + end
                + "). It was never acknowledged, and the next change sets it aside.");
  }

  private JournalReader.Reading readAll(JournalReader reader) throws IOException {
    try {
      return reader.readAll();
    } catch (BoardException e) {
      throw new BoardException(
          ErrorCode.STORAGE_ERROR,
          "Cannot use the state file "
              + path
              + ": "
              + e.getMessage()
              + " The file is left as it is.",
          e);
    }
  }

  private void append(Draft draft) throws IOException {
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
    JournalFormat.writeCommit(commits + 1, records, removed, line);
    long nextEnd = end + line.size();
    Landmarks nextLandmarks = landmarks.after(line);
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
      if (!closed) {
        mend(file);
      }
      JournalWriter.append(file, end, line);
    }
    stamp = FileStamp.of(path);
    end = nextEnd;
    landmarks = nextLandmarks;
    commits++;
    totalWeight += added;
    liveWeight += added - superseded;
  }

  private void mend(RandomAccessFile file) throws IOException {
    setAsideUnfinished(file);
    JournalWriter.close(file, end);
    closed = true;
    unfinishedBytes = 0;
  }

  private void setAsideUnfinished(RandomAccessFile file) throws IOException {
    if (unfinishedBytes > 0) {
      Path aside =
          JournalWriter.setAside(path, new JournalReader(file).span(end, end + unfinishedBytes));
      warnings.accept(
          "The state file "
              + path
              + " ended in an unfinished commit, which was never acknowledged. Its "
              + unfinishedBytes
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
    if (unfinishedBytes > 0) {
      try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
        setAsideUnfinished(file);
      }
    }
    commits = JournalWriter.rewrite(path, documents);
    liveWeight = 0;
    for (Document document : documents) {
      liveWeight += weight(document);
    }
    totalWeight = liveWeight;
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
      standAt(
          file.length() - JournalFormat.CLOSING.length(),
          new JournalReader(file),
          FileStamp.of(path));
    }
  }

  private void standAt(long position, JournalReader reader, FileStamp current) throws IOException {
    end = position;
    closed = end < 0 || reader.isClosedAt(end);
    unfinishedBytes = !closed && reader.hasUnfinishedCommitAt(end) ? current.size() - end : 0;
    landmarks = end < 0 ? Landmarks.NONE : reader.landmarks(end);
    stamp = current;
  }

  private FileStamp currentStamp() {
    try {
      return FileStamp.of(path);
    } catch (IOException e) {
      throw StateFiles.failure("read", path, e);
    }
  }

  private static int weight(@Nullable Document document) {
    return document == null ? 0 : Stored.of(document).weight();
  }
}
