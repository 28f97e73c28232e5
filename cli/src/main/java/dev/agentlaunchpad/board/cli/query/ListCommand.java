package dev.agentlaunchpad.board.cli.query;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.view.TaskTable;
import dev.agentlaunchpad.board.mcp.internal.Payloads;
import java.util.List;
import java.util.Map;

final class ListCommand extends Command {
  private static final Parameter ALL =
      Parameter.flag(
          "--all", "Every task, with who holds it, the time left and what it waits for.");

  ListCommand() {
    super("list", "List the tasks that are ready, best first.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(ALL)
        .details("With an agent, the task that it holds is listed too.")
        .example("list --tasks examples/tasks.json")
        .example("list --all");
  }

  @Override
  public int run(Call call) {
    if (call.arguments().flag(ALL)) {
      List<Task> tasks = call.queries().outlines(TaskFilter.builder().build());
      return call.report(
          () -> Map.of("tasks", tasks.stream().map(Payloads::status).toList()),
          out -> print(tasks, true, "The board is empty.", out));
    }
    String agent = call.arguments().optional(Call.AGENT);
    List<Task> tasks = call.queries().readyOutlines(agent);
    return call.report(
        () -> Payloads.listTasks(tasks),
        out ->
            print(tasks, holdsAny(tasks), "No task is ready. `taskboard status` says why.", out));
  }

  private static boolean holdsAny(List<Task> tasks) {
    for (Task task : tasks) {
      if (task.lease() != null) {
        return true;
      }
    }
    return false;
  }

  private static void print(List<Task> tasks, boolean withState, String ifNone, Output out) {
    if (tasks.isEmpty()) {
      out.line(ifNone);
    } else if (withState) {
      TaskTable.printWithState(tasks, out);
    } else {
      TaskTable.printReady(tasks, out);
    }
  }
}
