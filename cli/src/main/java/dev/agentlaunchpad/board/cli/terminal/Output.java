package dev.agentlaunchpad.board.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.stream.Stream;

/** Standard output or standard error, in UTF-8. Once its reader has left, writes are dropped. */
public final class Output {
  /** The width of what is not a terminal: nothing is clipped for a pipe or a file. */
  public static final int UNLIMITED = Integer.MAX_VALUE;

  private final OutputStream target;
  private final OutputStream stream;
  private final boolean colour;
  private final int width;
  private boolean abandoned;

  public Output(OutputStream target, boolean colour, int width) {
    this.target = target;
    this.stream = new BufferedOutputStream(new QuietPipe(), 1 << 15);
    this.colour = colour;
    this.width = width;
  }

  public boolean hasColour() {
    return colour;
  }

  public boolean isTerminal() {
    return width != UNLIMITED;
  }

  public int width() {
    return width;
  }

  /** Whether the reader has closed the pipe, as {@code head} does. */
  public boolean isAbandoned() {
    return abandoned;
  }

  public void blankLine() {
    verbatim("\n");
  }

  public void line(String text) {
    line(Text.of(text));
  }

  public void line(Text text) {
    StringBuilder line = new StringBuilder();
    text.appendTo(line, colour);
    verbatim(line.toString().stripTrailing() + "\n");
  }

  /** A line of a file. Its tabs and its last spaces stay, so that a patch still applies. */
  public void sourceLine(Style style, String text) {
    String safe = Stream.of(text.split("\t", -1)).map(Escapes::visible).collect(joining("\t"));
    verbatim((colour ? style.paint(safe) : safe) + "\n");
  }

  /** A blank line and a title. */
  public void heading(String title) {
    blankLine();
    line(Text.of(Style.BOLD, title));
  }

  /** Text of several lines, each indented. */
  public void paragraph(String indent, String text) {
    text.lines().forEach(line -> line(indent + line.replace("\t", "    ")));
  }

  /** The program's own text, such as help, which is not escaped. */
  public void verbatim(String text) {
    try {
      stream.write(text.getBytes(UTF_8));
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  /** The stream for documents, whose bytes have to stay as they are. */
  public OutputStream bytes() {
    return stream;
  }

  /**
   * The stream for a server, which does its own buffering and has to notice that its client has
   * left.
   */
  public OutputStream direct() {
    return target;
  }

  public void flush() {
    try {
      stream.flush();
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  private static UncheckedIOException unwritable(IOException cause) {
    return new UncheckedIOException("cannot write the output", cause);
  }

  /** Hides a closed pipe, but no other failure: output lost to a full disk is an error. */
  private final class QuietPipe extends OutputStream {
    @Override
    public void write(int b) throws IOException {
      write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      try {
        if (!abandoned) {
          target.write(bytes, offset, length);
        }
      } catch (IOException e) {
        // Java reports EPIPE by its message alone; Windows words it differently.
        abandoned = String.valueOf(e.getMessage()).contains("pipe");
        if (!abandoned) {
          throw e;
        }
      }
    }
  }
}
