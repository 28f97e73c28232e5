package dev.agentlaunchpad.board.runner.internal.attempt;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.runner.internal.Folders;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.process.Slot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The task that is in a slot's workspace. While this is written down, nobody else takes the task,
 * whatever became of the lease.
 *
 * @param key names the task's refs
 */
public record Attempt(String taskId, String title, String key) {
  static Attempt on(Task task, Target target) {
    return new Attempt(task.id(), task.title(), TaskBranch.keyOf(task, target));
  }

  /** The tasks that these slots may still have a program on, or files of that are not saved. */
  public static Set<String> tasksIn(List<Path> slots) throws IOException {
    Set<String> ids = new HashSet<>();
    for (Path slot : slots) {
      Attempt attempt = in(slot);
      if (attempt != null) {
        ids.add(attempt.taskId());
      }
    }
    return ids;
  }

  static @Nullable Attempt in(Path slot) throws IOException {
    Properties record = Folders.properties(slot.resolve("attempt"));
    return record.isEmpty()
        ? null
        : new Attempt(
            record.getProperty("task"),
            record.getProperty("title"),
            record.getProperty("key", "-"));
  }

  void writeTo(Slot slot) throws IOException {
    Properties record = new Properties();
    record.putAll(Map.of("task", taskId, "title", title, "key", key));
    Folders.write(slot.folder().resolve("attempt"), record);
  }

  static void clear(Slot slot) throws IOException {
    StartingPoint.clear(slot);
    Files.deleteIfExists(slot.folder().resolve("attempt"));
  }
}
