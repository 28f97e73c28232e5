package dev.agentlaunchpad.board.runner;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.runner.internal.Names;
import dev.agentlaunchpad.board.runner.internal.log.Logs;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what programs have printed on a task, line by line and also while it is written. */
public final class TaskLog {
  private static final int PART_BYTES = 64 << 10;
  private static final int LONGEST_LINE = 16 << 20;
  private static final int NAMING_BYTES = 256;
  private static final Pattern CURSOR = Pattern.compile("([0-9a-f]{12})-(\\d{1,15})");
  private static final String DROPPED =
      "=== What came before this may have been dropped, as logs are bounded.";

  /**
   * Whole lines of a log, of 64 KiB at most. A longer line comes in pieces.
   *
   * @param cursor where the next part starts; empty while nothing is written
   * @param hasMore whether the next part is there already
   */
  public record Part(List<String> lines, String cursor, boolean hasMore) {}

  private final Path earlier;
  private final Path latest;
  private String position = "";

  TaskLog(Path latest) {
    this.earlier = Logs.earlier(latest);
    this.latest = latest;
  }

  /** Whether any program has run on the task in this repository. */
  public boolean exists() {
    return Files.exists(latest);
  }

  /** Gives the whole lines that have come since the last call. */
  public void readNew(Consumer<String> lines) throws IOException {
    Part part;
    do {
      part = read(position, LONGEST_LINE);
      part.lines().forEach(lines);
      position = part.cursor();
    } while (part.hasMore());
  }

  /**
   * The lines from a cursor on, or with an empty one from the start. A cursor serves in any
   * process; if its place has been dropped, the log starts again with a line that says so.
   */
  public Part read(String cursor) throws IOException {
    return read(cursor, PART_BYTES);
  }

  /** As {@link #read(String)}, with at most so many bytes of the log. */
  public Part read(String cursor, int most) throws IOException {
    Matcher place = CURSOR.matcher(cursor);
    if (!cursor.isEmpty() && !place.matches()) {
      throw Checks.invalid("cursor is not one that a log has given; leave it out to start again.");
    }
    try {
      if (!cursor.isEmpty()) {
        long offset = Long.parseLong(place.group(2));
        for (Path file : List.of(latest, earlier)) {
          if (Files.exists(file) && cursor.equals(cursorAt(file, offset))) {
            return read(file, offset, most, new ArrayList<>());
          }
        }
      }
      boolean isWhole = cursor.isEmpty() && !Files.exists(earlier);
      return read(
          Files.exists(earlier) ? earlier : latest,
          0,
          most,
          new ArrayList<>(isWhole ? List.of() : List.of(DROPPED)));
    } catch (NoSuchFileException e) {
      // Nothing is written yet, or the full file is just being replaced.
      return new Part(List.of(), cursor, false);
    }
  }

  private Part read(Path file, long offset, int most, List<String> lines) throws IOException {
    String start = cursorAt(file, offset);
    byte[] bytes = bytes(file, offset, most);
    boolean isFull = bytes.length == most;
    boolean hasEnded = !isFull && file.equals(earlier);
    int whole = new String(bytes, ISO_8859_1).lastIndexOf('\n') + 1;
    int length = hasEnded || (isFull && whole == 0) ? bytes.length : whole;
    if (length > 0) {
      String text = new String(bytes, 0, length, UTF_8).replace("\r\n", "\n");
      List<String> pieces = List.of(text.split("\n", -1));
      lines.addAll(pieces.subList(0, pieces.size() - (text.endsWith("\n") ? 1 : 0)));
    }
    String next = hasEnded ? cursorAt(latest, 0) : cursorAt(file, offset + length);
    if (!start.equals(cursorAt(file, offset))) {
      throw new NoSuchFileException(file.toString());
    }
    return new Part(List.copyOf(lines), next, isFull || hasEnded);
  }

  /** A file keeps its key when it is renamed, and its start tells it from a later one's. */
  private static String cursorAt(Path file, long offset) throws IOException {
    Object key = Files.readAttributes(file, BasicFileAttributes.class).fileKey();
    byte[] start = bytes(file, 0, (int) Math.min(offset, NAMING_BYTES));
    return Names.digest(12, key + new String(start, ISO_8859_1)) + "-" + offset;
  }

  private static byte[] bytes(Path file, long offset, int most) throws IOException {
    try (SeekableByteChannel in = Files.newByteChannel(file)) {
      return Channels.newInputStream(in.position(offset)).readNBytes(most);
    }
  }
}
