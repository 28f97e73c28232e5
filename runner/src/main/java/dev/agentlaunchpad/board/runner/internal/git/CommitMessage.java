package dev.agentlaunchpad.board.runner.internal.git;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.internal.PlainText;
import dev.agentlaunchpad.board.runner.internal.Names;
import org.jspecify.annotations.Nullable;

/** Makes messages of users' text, which {@code git log} prints on a terminal as it is. */
public final class CommitMessage {
  private CommitMessage() {}

  public static String of(String title, @Nullable String summary) {
    return plain(title.replaceAll("\\s+", " ") + "\n\n" + requireNonNullElse(summary, "").strip());
  }

  public static String plain(String text) {
    return PlainText.of(text).strip();
  }

  /** The trailer that names a task. */
  public static String task(String taskId) {
    return ("Task: " + plain(Names.oneLine(taskId))).strip();
  }
}
