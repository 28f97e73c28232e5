package dev.agentlaunchpad.board.runner.internal.git;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.runner.internal.Names;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes messages of users' text, which {@code git log} prints on a terminal as it is. */
public final class CommitMessage {
  /** A terminal's escape sequence, or any other control character but a tab or a line feed. */
  private static final Pattern CONTROL =
      Pattern.compile(
          "\\e\\[[0-?]*[ -/]*[@-~]|\\e][^\\a\\e\\n]*(\\a|\\e\\\\)|[\\p{Cc}\\u202a-\\u202e\\u2066-\\u2069&&[^\\t\\n]]");

  private CommitMessage() {}

  public static String of(String title, @Nullable String summary) {
    return plain(title.replaceAll("\\s+", " ") + "\n\n" + requireNonNullElse(summary, "").strip());
  }

  public static String plain(String text) {
    return CONTROL.matcher(text).replaceAll("").strip();
  }

  /** The trailer that names a task. */
  public static String task(String taskId) {
    return ("Task: " + plain(Names.oneLine(taskId))).strip();
  }
}
