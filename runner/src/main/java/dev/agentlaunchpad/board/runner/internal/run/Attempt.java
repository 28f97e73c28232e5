package dev.agentlaunchpad.board.runner.internal.run;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.runner.internal.Folders;
import dev.agentlaunchpad.board.runner.internal.Names;
import dev.agentlaunchpad.board.runner.internal.git.Target;
import dev.agentlaunchpad.board.runner.internal.git.TaskBranch;
import dev.agentlaunchpad.board.runner.internal.process.Slot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * What a slot writes down of the task that is in its worktree.
 *
 * @param hasStarted whether the agent's program may have run, so that the files are to be saved
 * @param notWork what the setup has made or changed: see {@link TaskBranch#changes}
 */
record Attempt(
    String taskId, String title, String branch, boolean hasStarted, Map<String, String> notWork) {
  private static final String NOT_WORK = "setup/";

  static Attempt on(Task task, Target target) {
    return new Attempt(task.id(), task.title(), branchOf(task, target), false, Map.of());
  }

  /** Named for the target too, since it has that target's commits. */
  static String branchOf(Task task, Target target) {
    return "taskboard-task/" + Names.of(task, target.branch());
  }

  Attempt starting(Map<String, String> madeBySetup) {
    return new Attempt(taskId, title, branch, true, madeBySetup);
  }

  static @Nullable Attempt in(Path slot) throws IOException {
    Properties record = Folders.properties(file(slot));
    if (record.isEmpty()) {
      return null;
    }
    Map<String, String> notWork = new HashMap<>();
    for (String key : record.stringPropertyNames()) {
      if (key.startsWith(NOT_WORK)) {
        notWork.put(key.substring(NOT_WORK.length()), record.getProperty(key));
      }
    }
    return new Attempt(
        record.getProperty("task"),
        record.getProperty("title"),
        record.getProperty("branch"),
        record.containsKey("started"),
        notWork);
  }

  void writeTo(Slot slot) throws IOException {
    Properties record = new Properties();
    record.putAll(Map.of("task", taskId, "title", title, "branch", branch));
    if (hasStarted) {
      record.setProperty("started", "true");
    }
    notWork.forEach((path, stamp) -> record.setProperty(NOT_WORK + path, stamp));
    Folders.write(file(slot.folder()), record);
  }

  static void clear(Slot slot) throws IOException {
    Files.deleteIfExists(file(slot.folder()));
  }

  private static Path file(Path slot) {
    return slot.resolve("attempt");
  }
}
