package dev.agentlaunchpad.board.impl.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.impl.internal.model.Stored;
import dev.agentlaunchpad.board.spi.Document;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.AccessDeniedException;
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
  static void append(RandomAccessFile file, long end, Buffer line) throws IOException {
    try {
      file.seek(end);
      drain(line.writeUtf8(JournalFormat.CLOSING), file);
      file.getFD().sync();
    } catch (IOException e) {
      try {
        close(file, end);
      } catch (IOException alsoFailed) {
        throw new IOException(
            e.getMessage() + "; the change may or may not have been stored", alsoFailed);
      }
      throw e;
    }
  }

  /**
   * Cuts the file at {@code end} and closes its brackets. In this order, a crash leaves no junk.
   */
  static void close(RandomAccessFile file, long end) throws IOException {
    file.setLength(end);
    file.seek(end);
    file.write(JournalFormat.CLOSING.getBytes(UTF_8));
    file.getFD().sync();
  }

  /** Copies what a crash left to a file of its own, and returns that. */
  static Path setAside(Path path, InputStream unfinished) throws IOException {
    Path aside = StateFiles.sibling(path, ".unfinished-" + System.currentTimeMillis());
    StateFiles.createBeside(aside, path);
    try (FileOutputStream out = new FileOutputStream(aside.toFile(), true)) {
      unfinished.transferTo(out);
      out.getFD().sync();
    }
    return aside;
  }

  /**
   * Replaces the file with one that holds just these documents, and returns its count of commits.
   */
  static long rewrite(Path path, Collection<Document> documents) throws IOException {
    if (Files.exists(path) && !Files.isWritable(path)) {
      throw new AccessDeniedException(path.toString());
    }
    Path temporary = StateFiles.sibling(path, ".tmp");
    long commits = (documents.size() + RECORDS_A_LINE - 1L) / RECORDS_A_LINE;
    Files.deleteIfExists(temporary);
    try {
      StateFiles.createBeside(temporary, path);
      try (RandomAccessFile file = new RandomAccessFile(temporary.toFile(), "rw")) {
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
        file.getFD().sync();
      }
      Files.move(temporary, path, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(temporary);
    }
    StateFiles.syncFolder(path);
    return commits;
  }

  private static void drain(Buffer text, RandomAccessFile file) throws IOException {
    while (!text.exhausted()) {
      file.write(text.readByteArray(Math.min(text.size(), BYTES_A_WRITE)));
    }
  }
}
