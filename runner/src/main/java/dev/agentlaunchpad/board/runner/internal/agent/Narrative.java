package dev.agentlaunchpad.board.runner.internal.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.PlainText;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.FailureLines;
import dev.agentlaunchpad.board.runner.internal.process.SecretMask;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells what an agent says and does, in the same words for every program. Its lines are the
 * readable log, and the last of them is the current action. Any thread may add to it.
 */
public final class Narrative implements AutoCloseable {
  private static final int LONGEST_ACTION = 120;
  private static final int LONGEST_CALL = 300;
  private static final int LONGEST_LINE = 4000;
  private static final int FAILURE_LINES = 6;

  /** The programs' names for each kind of tool. Any other tool keeps its own name. */
  private static final Map<String, Set<String>> TOOLS =
      Map.of(
          "Bash", Set.of("bash", "shell", "execute", "run_shell_command", "command_execution"),
          "Read", Set.of("read", "read_file", "read_many_files"),
          "Write", Set.of("write", "write_file", "add"),
          "Edit", Set.of("edit", "multiedit", "replace", "patch", "apply_patch", "update"),
          "Delete", Set.of("delete"),
          "Search", Set.of("search", "grep", "glob", "grep_search", "list", "list_directory"),
          "Web", Set.of("fetch", "webfetch", "web_fetch", "websearch", "web_search"));

  /** The keys of a tool's input that say what it acts on, the most telling first. */
  private static final List<String> SUBJECTS =
      List.of(
          "command pattern query url file_path filePath path dir_path description".split(" ", -1));

  private final OutputStream log;
  private final String folder;
  private final SecretMask secrets;
  private final Map<String, String> openCalls = new HashMap<>();
  private final StringBuilder unfinishedWords = new StringBuilder();
  private String lastWords = "";
  private volatile String action = "";

  /** Paths are told from the folder on. */
  Narrative(OutputStream log, Path folder, SecretMask secrets) {
    this.log = log;
    this.folder = folder + "/";
    this.secrets = secrets;
  }

  /** One clean line; null if there is none yet. */
  @Nullable String action() {
    String line = oneLine(action, LONGEST_ACTION);
    return line.isEmpty() ? null : line;
  }

  /** Takes a line of the operator's own program, whose output the log has as it is. */
  void printed(String line) {
    if (!line.isBlank()) {
      // A progress bar draws itself again after a carriage return.
      action = line.substring(line.lastIndexOf('\r') + 1);
    }
  }

  /** Takes a line that a program has printed beside its stream. */
  synchronized void aside(String line) {
    if (!line.isEmpty() && !line.startsWith("{")) {
      write(line);
    }
  }

  synchronized void says(String words) {
    endWords();
    lastWords = words.strip();
    lastWords.lines().forEach(this::write);
    lastWords.lines().findFirst().ifPresent(first -> action = first);
  }

  /** Takes a piece of its words. Only whole lines are told, since a secret may span two pieces. */
  public synchronized void continues(String piece) {
    unfinishedWords.append(piece);
    if (piece.contains("\n")) {
      int end = unfinishedWords.lastIndexOf("\n");
      String rest = unfinishedWords.substring(end + 1);
      unfinishedWords.setLength(end);
      endWords();
      unfinishedWords.append(rest);
    }
  }

  void calls(String id, String tool, Fields input) {
    Optional<String> key = SUBJECTS.stream().filter(input::has).findFirst();
    calls(id, tool, key.map(input::required).orElse("").toString());
  }

  /** Tells of a tool call, unless this one is under way. */
  public synchronized void calls(String id, String tool, String subject) {
    String name =
        TOOLS.entrySet().stream()
            .filter(kind -> kind.getValue().contains(tool.toLowerCase(Locale.ROOT)))
            .map(Map.Entry::getKey)
            .findFirst()
            .orElse(tool);
    String call = oneLine(name + " " + subject, LONGEST_CALL);
    if (openCalls.putIfAbsent(id, call) == null) {
      tell("> ", call);
    }
  }

  /**
   * Ends a call. Of a failure's output the lines that name the cause are told, or else the last.
   */
  public synchronized void ends(String id, boolean hasFailed, @Nullable Object output) {
    String call = openCalls.remove(id);
    if (call == null || !hasFailed) {
      return;
    }
    tell("! ", "Failed: " + call);
    List<String> lines = clean(textOf(output)).lines().filter(line -> !line.isBlank()).toList();
    List<String> telling = FailureLines.of(lines, FAILURE_LINES / 2);
    List<String> last = lines.subList(Math.max(0, lines.size() - FAILURE_LINES), lines.size());
    for (String line : telling.isEmpty() || lines.size() <= FAILURE_LINES ? last : telling) {
      write("    " + Wire.clip(line, LONGEST_CALL));
    }
  }

  /** Tells of a denial, an error or a retry, unless the agent has just said the same. */
  synchronized void trouble(String kind, String text) {
    if (!text.strip().equals(lastWords)) {
      tell("! ", oneLine(kind + ": " + text, LONGEST_CALL));
    }
  }

  @Override
  public synchronized void close() {
    endWords();
  }

  /** The text in a tool's output, which may be nested blocks. */
  private static String textOf(@Nullable Object output) {
    if (output instanceof List<?> blocks) {
      return blocks.stream().map(Narrative::textOf).collect(joining("\n"));
    }
    if (output instanceof Map<?, ?> block) {
      return textOf(block.get(block.containsKey("text") ? "text" : "content"));
    }
    return Objects.toString(output, "");
  }

  private void tell(String mark, String line) {
    endWords();
    write(mark + line);
    action = line;
  }

  private void endWords() {
    String words = unfinishedWords.toString();
    unfinishedWords.setLength(0);
    if (!words.isBlank()) {
      says(words);
    }
  }

  private void write(String line) {
    try {
      log.write((Wire.clip(clean(line), LONGEST_LINE) + "\n").getBytes(UTF_8));
    } catch (IOException ignored) {
      // A log on a full disk must not hold up the program.
    }
  }

  private String oneLine(String text, int characters) {
    return Wire.clip(clean(text).replaceAll("(?U)\\s+", " ").strip(), characters);
  }

  /** Decoding, joining and the loss of a colour code can each make a secret whole. */
  private String clean(String text) {
    return secrets.mask(PlainText.of(text)).replace(folder, "");
  }
}
