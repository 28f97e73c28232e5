package dev.agentlaunchpad.board.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.squareup.moshi.Moshi;
import dev.agentlaunchpad.board.cli.syntax.Environment;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs command lines in this JVM, in one folder and with variables of its own. */
final class Shell {
  static final String COMMIT = "0123456789abcdef0123456789abcdef01234567";
  static final String TASKS =
      """
      {"tasks": [
        {"id": "parser", "title": "Write the parser", "priority": 1, "reward_shares": 80},
        {"id": "lexer", "title": "Write the lexer", "priority": 2, "reward_shares": 5},
        {"id": "docs", "title": "Document it", "priority": 2, "reward_shares": 20, "depends_on": ["parser"]}
      ]}
      """;

  final Map<String, String> variables = new HashMap<>();
  private final Path folder;
  private String input = "";
  private int width = Output.UNLIMITED;

  record Result(int status, String out, String err) {
    Map<String, Object> json() {
      return parse(out);
    }

    /** Checks for this status, one line on stderr with these words, and nothing on stdout. */
    void assertRefused(int expected, String... words) {
      assertThat(err).hasLineCount(1).startsWith("taskboard: ").contains(words);
      assertThat(out).isEmpty();
      assertThat(status).isEqualTo(expected);
    }
  }

  Shell(Path folder) {
    this.folder = folder;
  }

  static Shell withTasks(Path folder, String tasks) throws IOException {
    Files.writeString(folder.resolve("tasks.json"), tasks);
    Shell shell = new Shell(folder);
    shell.variables.put("TASKS_FILE", "tasks.json");
    return shell;
  }

  /** On a new board without a tasks file, acting as agent-1. */
  static Shell withEmptyBoard(Path folder) {
    Shell shell = new Shell(folder);
    shell.variables.put("STATE_FILE", "board.json");
    shell.variables.put("TASKBOARD_AGENT", "agent-1");
    shell.ok("init");
    return shell;
  }

  @SuppressWarnings("unchecked") // The keys of a JSON object are strings.
  static Map<String, Object> parse(String json) {
    try {
      return (Map<String, Object>) new Moshi.Builder().build().adapter(Object.class).fromJson(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Shell typing(String input) {
    this.input = input;
    return this;
  }

  /** From here on, all three streams are a colour terminal of this width. */
  Shell onTerminal(int width) {
    this.width = width;
    return this;
  }

  /** Splits the line at spaces, and adds the further words as they are. */
  Result run(String line, String... further) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Result result = runInto(out, line, further);
    return new Result(result.status(), out.toString(UTF_8), result.err());
  }

  Result runInto(OutputStream out, String line, String... further) {
    List<String> words = new ArrayList<>(line.isEmpty() ? List.of() : List.of(line.split(" ", -1)));
    words.addAll(List.of(further));
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    boolean terminal = width != Output.UNLIMITED;
    Terminal streams =
        new Terminal(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            new Output(out, terminal, width),
            new Output(err, terminal, width),
            terminal);
    int status = new Cli(new Environment(variables, folder), streams).run(words);
    return new Result(status, "", err.toString(UTF_8));
  }

  /** The output of a command that has to succeed. */
  String ok(String line, String... further) {
    Result result = run(line, further);
    assertThat(result.status()).as("%s: %s", line, result.err()).isZero();
    return result.out();
  }

  Map<String, Object> json(String line) {
    return parse(ok(line + " --json"));
  }
}
