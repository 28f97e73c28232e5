package dev.agentlaunchpad.board.operations;

import static dev.agentlaunchpad.board.internal.Json.object;
import static dev.agentlaunchpad.board.operations.Param.string;
import static dev.agentlaunchpad.board.operations.Param.strings;
import static dev.agentlaunchpad.board.operations.PayloadParts.each;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.Checks;
import java.util.List;
import java.util.function.Function;

/** The arguments of a tool that takes one task or many. */
public final class TaskIds {
  public static final Param MORE =
      strings("task_ids", "Many, in place of task_id: all change or none.")
          .as("MORE...", "More tasks. All of them change, or none.");

  static final List<Param> PARAMETERS =
      List.of(string("task_id", "The task's id.").as("ID", "The task."), MORE);

  /** The tasks that changed. Unless it is a batch, there is exactly one. */
  public record Changed(List<Task> tasks, boolean isBatch) {}

  private TaskIds() {}

  static Result<Changed> result(List<Task> tasks, boolean isBatch, Function<Task, ?> jsonOfOne) {
    return new Result<>(
        new Changed(tasks, isBatch),
        () ->
            isBatch
                ? object("count", tasks.size(), "tasks", each(tasks, Payloads::changed))
                : jsonOfOne.apply(tasks.get(0)));
  }

  static Result<Changed> change(Invocation call, Function<List<String>, List<Task>> change) {
    return result(change.apply(read(call)), isList(call), Payloads::changed);
  }

  static boolean isList(Invocation call) {
    return !call.arguments().strings("task_ids").isEmpty();
  }

  static List<String> read(Invocation call) {
    if (!isList(call)) {
      return List.of(Checks.id("task_id", call.taskId()));
    }
    if (call.arguments().has("task_id")) {
      throw Checks.invalid("task_id and task_ids are both given; put every id in task_ids.");
    }
    return call.arguments().strings("task_ids");
  }
}
