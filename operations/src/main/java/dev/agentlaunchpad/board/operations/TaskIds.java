package dev.agentlaunchpad.board.operations;

import static dev.agentlaunchpad.board.operations.Param.string;
import static dev.agentlaunchpad.board.operations.Param.strings;

import dev.agentlaunchpad.board.internal.Checks;
import java.util.List;

/** The arguments of a tool that takes one task or many. */
final class TaskIds {
  static final List<Param> PARAMETERS =
      List.of(
          string("task_id", "The task's id."),
          strings("task_ids", "Many, in place of task_id: all change or none."));

  private TaskIds() {}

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
