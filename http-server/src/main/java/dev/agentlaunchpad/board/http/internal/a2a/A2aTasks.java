package dev.agentlaunchpad.board.http.internal.a2a;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.Arrays;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/** What makes a board task an A2A task. */
final class A2aTasks {
  private A2aTasks() {}

  static A2aException notFound(String taskId) {
    return ErrorKind.TASK_NOT_FOUND.because("There is no task \"" + taskId + "\"; check the id.");
  }

  /** Refuses a task in a terminal state. */
  static void checkUnfinished(Task task, ErrorKind kind, String advice) {
    TaskState state = TaskState.of(task);
    if (state.isTerminal()) {
      throw kind.because(
          "The task \"" + task.id() + "\" has ended as " + Wire.word(state) + "; " + advice + ".");
    }
  }

  static String contextId(Task task) {
    return requireNonNullElse(task.spec().chainId(), task.id());
  }

  /** Tells this task from one that has its id after a reset or a restore. */
  static String identity(Task task) {
    return digest(task.id(), Wire.time(task.createdAt()), task.spec().dedupeKey());
  }

  /** A key of fixed length for these values together. */
  static String digest(@Nullable String... values) {
    return ByteString.encodeUtf8(Json.text(Arrays.asList(values))).sha256().hex();
  }
}
