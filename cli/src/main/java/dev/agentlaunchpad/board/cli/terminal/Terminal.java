package dev.agentlaunchpad.board.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;

/**
 * The three standard streams.
 *
 * @param interactive whether a person can see a question and answer it
 */
public record Terminal(InputStream in, Output out, Output err, boolean interactive) {
  private static final int USUAL_WIDTH = 80;

  /** This process's streams. The launcher says in system properties which are terminals. */
  public static Terminal ofProcess(Map<String, String> variables) {
    String terminals = System.getProperty("taskboard.terminals", "");
    return new Terminal(
        System.in,
        output(FileDescriptor.out, terminals.contains("1"), variables),
        output(FileDescriptor.err, terminals.contains("2"), variables),
        terminals.contains("0") && terminals.contains("2"));
  }

  private static Output output(
      FileDescriptor descriptor, boolean isTerminal, Map<String, String> variables) {
    OutputStream stream = new FileOutputStream(descriptor);
    if (!isTerminal) {
      return new Output(stream, false, Output.UNLIMITED);
    }
    boolean colour =
        variables.getOrDefault("NO_COLOR", "").isEmpty() && !"dumb".equals(variables.get("TERM"));
    int columns = Integer.getInteger("taskboard.columns", 0);
    return new Output(stream, colour, columns > 0 ? columns : USUAL_WIDTH);
  }

  public void error(String message) {
    tell(Text.of(Style.RED, "taskboard: ").add(message));
  }

  public void warn(String message) {
    tell(Text.of(Style.YELLOW, "taskboard: warning: ").add(message));
  }

  /** One line on standard error, at once and from any thread. */
  public void tell(Text line) {
    err.line(line);
    err.flush();
  }

  /** Asks a question that only "y" or "yes" agrees to. */
  public boolean confirm(String question) throws IOException {
    return ask(question + " [y/N]").matches("(?i)y|yes");
  }

  /** The line that is typed, or nothing at the end of the input. */
  public String ask(String question) throws IOException {
    err.verbatim(Escapes.visible(question) + " ");
    err.flush();
    // A buffer would swallow the answer to the next question.
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = in.read(); next >= 0 && next != '\n'; next = in.read()) {
      line.write(next);
    }
    return line.toString(UTF_8).strip();
  }
}
