package dev.agentlaunchpad.board.cli.query;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.view.TaskTable;
import dev.agentlaunchpad.board.operations.Payloads;
import java.util.List;
import java.util.Map;

final class ListCommand extends Command {
  private static final Parameter ALL =
      Parameter.flag(
          "--all", "Every task, with who holds it, the time left and what it waits for.");

  private static final Parameter UNFINISHED =
      Parameter.flag("--unfinished", "As --all, without submitted and cancelled tasks.");

  ListCommand() {
    super("list", "List the tasks that are ready, best first.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(ALL, UNFINISHED)
        .details("With an agent, the task that it holds is listed too.")
        .example("list --tasks examples/tasks.json")
        .example("list --unfinished");
  }

  @Override
  public int run(Call call) {
    boolean unfinished = call.arguments().flag(UNFINISHED);
    if (unfinished || call.arguments().flag(ALL)) {
      List<Task> tasks =
          call.queries().outlines(TaskFilter.builder().unfinished(unfinished).build());
      return call.report(
          () -> Map.of("tasks", tasks.stream().map(Payloads::status).toList()),
          out ->
              print(
                  tasks,
                  true,
                  unfinished ? "No task is unfinished." : "The board is empty.",
                  call));
    }
    List<Task> tasks = call.queries().readyOutlines(call.arguments().optional(Call.AGENT));
    boolean holdsOne = tasks.stream().anyMatch(task -> task.lease() != null);
    return call.report(
        () -> Payloads.listTasks(tasks),
        out -> print(tasks, holdsOne, "No task is ready. `taskboard status` says why.", call));
  }

  private static void print(List<Task> tasks, boolean withState, String ifNone, Call call) {
    if (tasks.isEmpty()) {
      call.out().line(ifNone);
    } else if (withState) {
      TaskTable.printWithState(tasks, call.queries(), call.out());
    } else {
      TaskTable.printReady(tasks, call.out());
    }
  }
}
