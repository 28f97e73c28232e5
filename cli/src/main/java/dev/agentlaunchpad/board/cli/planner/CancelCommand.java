package dev.agentlaunchpad.board.cli.planner;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.operations.Payloads;
import java.util.List;

final class CancelCommand extends Command {
  private static final Parameter REASON = Parameter.option("--reason", "TEXT", "Why.");

  private static final Parameter CHILDREN =
      Parameter.flag("--children", "Also every unfinished task beneath.");

  CancelCommand() {
    super("cancel", "Give a task up for good.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(Call.TASK_ID, Call.MORE_IDS, REASON, CHILDREN)
        .details("Tasks that depend on it never become ready.")
        .example("cancel T7 --reason 'Covered by T9'")
        .example("cancel epic --children");
  }

  @Override
  public int run(Call call) {
    String reason = call.arguments().optional(REASON);
    boolean withChildren = call.arguments().flag(CHILDREN);
    if (withChildren || call.arguments().has(Call.MORE_IDS)) {
      List<Task> tasks = call.planner().cancel(call.taskIds(), reason, withChildren);
      return call.report(Payloads.changedTasks(tasks), TaskText.changed("Cancelled", tasks));
    }
    Task task = call.planner().cancel(call.taskId(), reason);
    return call.report(Payloads.changed(task), TaskText.changed("Cancelled", task));
  }
}
