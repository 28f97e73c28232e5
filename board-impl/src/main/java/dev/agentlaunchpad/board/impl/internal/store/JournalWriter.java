package dev.agentlaunchpad.board.impl.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.impl.internal.model.Stored;
import dev.agentlaunchpad.board.spi.Document;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import okio.Buffer;

/** The two ways in which the state file is written, each safe against a crash at any byte. */
final class JournalWriter {
  private static final int RECORDS_A_LINE = 500;
  private static final int BYTES_A_WRITE = 1 << 20;

  private JournalWriter() {}

  /** Writes a commit's line at {@code end}, where only closing brackets follow, and syncs. */
  static void append(OpenFile state, long end, Buffer line) throws IOException {
    FileLock unsynced = state.markUnsynced(end + line.size());
    try (unsynced) {
      try {
        state.file().seek(end);
        drain(line.writeUtf8(JournalFormat.CLOSING), state.file());
        state.sync();
      } catch (IOException e) {
        throw takeBack(state, end, e);
      }
    }
  }

  private static IOException takeBack(OpenFile state, long end, IOException failure) {
    try {
      close(state, end);
      return failure;
    } catch (IOException alsoFailed) {
      return new IOException(
          failure.getMessage() + "; the change may or may not have been stored", alsoFailed);
    }
  }

  /**
   * Cuts the file at {@code end} and closes its brackets. In this order, a crash leaves no junk.
   */
  static void close(OpenFile state, long end) throws IOException {
    RandomAccessFile file = state.file();
    file.setLength(end);
    file.seek(end);
    file.write(JournalFormat.CLOSING.getBytes(UTF_8));
    state.sync();
  }

  /** Copies what a crash left to a file of its own, and returns that. */
  static Path setAside(Path path, InputStream unfinished) throws IOException {
    Path aside = StateFiles.sibling(path, ".unfinished-" + System.currentTimeMillis());
    StateFiles.createBeside(aside, path);
    try (FileOutputStream out = new FileOutputStream(aside.toFile(), true)) {
      unfinished.transferTo(out);
    }
    StateFiles.sync(aside);
    return aside;
  }

  /** Replaces the file with one that holds just these documents, and gives the place at its end. */
  static JournalPosition rewrite(Path path, OpenFile state, Collection<Document> documents)
      throws IOException {
    Path temporary = StateFiles.sibling(path, ".tmp");
    Files.deleteIfExists(temporary);
    JournalPosition atEnd;
    try {
      StateFiles.createBeside(temporary, path);
      atEnd = writeWhole(temporary, documents);
      state.rest();
      StateFiles.retryingOnWindows(
          path, () -> Files.move(temporary, path, StandardCopyOption.ATOMIC_MOVE));
    } catch (IOException | RuntimeException | Error e) {
      Files.deleteIfExists(temporary);
      throw e;
    }
    StateFiles.syncFolder(path);
    state.closeState();
    return atEnd;
  }

  private static JournalPosition writeWhole(Path path, Collection<Document> documents)
      throws IOException {
    long commits = (documents.size() + RECORDS_A_LINE - 1L) / RECORDS_A_LINE;
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
      Buffer out = new Buffer();
      JournalFormat.writeHeader(commits, out);
      Iterator<Document> rest = documents.iterator();
      for (long number = 1; number <= commits; number++) {
        List<Stored> records = new ArrayList<>();
        while (records.size() < RECORDS_A_LINE && rest.hasNext()) {
          records.add(Stored.of(rest.next()));
        }
        JournalFormat.writeCommit(number, records, List.of(), out);
        drain(out, file);
      }
      drain(out.writeUtf8(JournalFormat.CLOSING), file);
      StateFiles.sync(path);
      JournalReader reader = new JournalReader(file);
      return JournalPosition.at(reader.end(), commits, reader, FileStamp.of(path));
    }
  }

  private static void drain(Buffer text, RandomAccessFile file) throws IOException {
    while (!text.exhausted()) {
      file.write(text.readByteArray(Math.min(text.size(), BYTES_A_WRITE)));
    }
  }
}
