package dev.agentlaunchpad.board.impl.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.impl.internal.json.JsonFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.SequenceInputStream;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * Reads the state file as it was at one moment, and tells its finished commits from what a crash or
 * a write under way has left after them. Finished commits never change, so this needs no lock.
 */
final class JournalReader {
  private static final int CLOSING_BYTES = JournalFormat.CLOSING.length();
  private static final int LONGEST_BLANK_FILE = 80;

  private final RandomAccessFile file;
  private final long size;
  private final long end;

  /** What follows the commits, as far as is needed to tell it from the closing brackets. */
  private final String tail;

  private final boolean isBeingWritten;

  /**
   * What was read.
   *
   * @param end where the next commit goes; negative if the file has to be rewritten first
   */
  record Reading(JournalFormat.Replay replay, long end) {}

  JournalReader(RandomAccessFile file) throws IOException {
    this.file = file;
    this.size = file.length();
    this.end = endOfCommits();
    this.tail = end < 0 ? "" : tailAt(end);
    this.isBeingWritten = false;
  }

  private JournalReader(RandomAccessFile file, long end) {
    this.file = file;
    this.size = end;
    this.end = end;
    this.tail = "";
    this.isBeingWritten = true;
  }

  /** Where the last commit ends, or 0 if the file is not laid out as a journal. */
  long end() {
    return Math.max(end, 0);
  }

  JournalReader withoutLastCommit() throws IOException {
    return new JournalReader(file, afterLastNewline(end - 1));
  }

  Reading readAll() throws IOException {
    if (size < LONGEST_BLANK_FILE && text(0, size).replace("\uFEFF", "").isBlank()) {
      return new Reading(new JournalFormat.Replay(0), -1);
    }
    boolean ourLayout = text(0, JournalFormat.OPENING.length()).equals(JournalFormat.OPENING);
    if (!ourLayout || !(isClosed() || isBeingWritten)) {
      try {
        return new Reading(
            JsonFiles.parse(span(0, size), Long.MAX_VALUE, JournalFormat::readDocument), -1);
      } catch (BoardException notWhole) {
        if (!ourLayout || end <= 0) {
          throw notWhole;
        }
      }
    }
    return new Reading(
        JsonFiles.parse(
            join(span(0, end), literal("]}")), Long.MAX_VALUE, JournalFormat::readDocument),
        end);
  }

  /** Reads the commits added at {@code from}; null if the file was not merely appended to. */
  @Nullable Reading readAdded(long from, long commitsBefore) throws IOException {
    if (end < from) {
      return null;
    }
    long start = commitsBefore == 0 ? from : Math.min(from + 1, end);
    if (start > from && !text(from, start).equals(",")) {
      return null;
    }
    try {
      InputStream added = join(literal("["), join(span(start, end), literal("]")));
      return new Reading(
          JsonFiles.parse(
              added,
              Long.MAX_VALUE,
              reader -> JournalFormat.readCommits(reader, new JournalFormat.Replay(commitsBefore))),
          end);
    } catch (BoardException e) {
      // Reading from the start names the place of the damage, if it is damage.
      return null;
    }
  }

  JournalSignature signature() throws IOException {
    return new JournalSignature(
        ByteString.of(bytes(0, Math.min(JournalSignature.BYTES, end))),
        ByteString.of(bytes(Math.max(0, end - JournalSignature.BYTES), end)));
  }

  boolean has(JournalSignature signature, long at) throws IOException {
    return signature.head().equals(ByteString.of(bytes(0, signature.head().size())))
        && signature.tail().equals(ByteString.of(bytes(at - signature.tail().size(), at)));
  }

  boolean isClosed() {
    return tail.equals(JournalFormat.CLOSING);
  }

  /** How many bytes follow the commits, if they are more than part of the closing brackets. */
  long unfinishedBytes() {
    return JournalFormat.CLOSING.startsWith(tail) ? 0 : size - end;
  }

  private String tailAt(long position) throws IOException {
    return text(position, position + CLOSING_BYTES + 1);
  }

  /**
   * Where the last whole line of a commit ends; negative if what follows cannot be a crash's doing.
   * A crash leaves a line without its end, or a byte or two of it over the old closing brackets.
   */
  private long endOfCommits() throws IOException {
    long lastLine = size - CLOSING_BYTES;
    if (lastLine > 0 && text(lastLine - 1, size).equals("\n" + JournalFormat.CLOSING)) {
      return lastLine;
    }
    boolean overwritten = lastLine > 0 && text(lastLine - 1, size).matches("\n[,{][^\n]\n");
    long position = overwritten ? lastLine : afterLastNewline(size);
    String rest = tailAt(position);
    return JournalFormat.CLOSING.startsWith(rest) || ",{\0".indexOf(rest.charAt(0)) >= 0
        ? position
        : -1;
  }

  private long afterLastNewline(long before) throws IOException {
    for (long to = before; to > 0; to -= 8192) {
      long from = Math.max(0, to - 8192);
      byte[] bytes = bytes(from, to);
      for (int i = bytes.length - 1; i >= 0; i--) {
        if (bytes[i] == '\n') {
          return from + i + 1;
        }
      }
    }
    return 0;
  }

  private String text(long from, long to) throws IOException {
    return new String(bytes(from, to), UTF_8);
  }

  private byte[] bytes(long from, long to) throws IOException {
    byte[] bytes = new byte[(int) Math.max(0, Math.min(to, size) - from)];
    file.seek(from);
    file.readFully(bytes);
    return bytes;
  }

  InputStream span(long from, long to) {
    return new InputStream() {
      private long position = from;

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        if (position >= to) {
          return -1;
        }
        file.seek(position);
        int count = file.read(into, offset, (int) Math.min(length, to - position));
        position += Math.max(count, 0);
        return count;
      }

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
      }
    };
  }

  private static InputStream literal(String text) {
    return new ByteArrayInputStream(text.getBytes(UTF_8));
  }

  private static InputStream join(InputStream first, InputStream second) {
    return new SequenceInputStream(first, second);
  }
}
