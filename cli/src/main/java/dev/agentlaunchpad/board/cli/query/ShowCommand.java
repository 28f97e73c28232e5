package dev.agentlaunchpad.board.cli.query;

import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.Page;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.command.Paging;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.cli.view.EventText;
import dev.agentlaunchpad.board.cli.view.TaskPage;
import dev.agentlaunchpad.board.cli.view.TaskTable;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.operations.Payloads;

final class ShowCommand extends Command {

  ShowCommand() {
    super("show", "Show all of a task, with its history.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(Call.TASK_ID)
        .and(Paging.OPTIONS)
        .example("show parser")
        .example("show parser --limit 100");
  }

  @Override
  public int run(Call call) {
    PageRequest request = Paging.request(call.arguments());
    Task task = call.board().status(call.taskId());
    Page<Event> history = call.queries().history(task.id(), request);
    return call.report(
        () -> Payloads.showTask(task, history), out -> print(task, history, call.queries(), out));
  }

  private static void print(Task task, Page<Event> history, Queries queries, Output out) {
    TaskPage.printInFull(task, out);
    if (task.children().total() > 0) {
      printChildren(task, queries, out);
    }
    if (!history.items().isEmpty()) {
      out.heading("History, newest first");
    }
    for (Event event : history.items()) {
      EventText.printInFull(event, out);
    }
    Paging.printHint(history, out);
  }

  private static void printChildren(Task task, Queries queries, Output out) {
    Page<Task> children =
        queries.search(TaskFilter.builder().parent(task.id()).build(), PageRequest.first());
    out.heading("Subtasks");
    TaskTable.printWithState(children.items(), queries, out);
    if (children.nextCursor() != null) {
      out.line(
          Text.of(
              Style.DIM, "There are more: taskboard search --parent " + Wire.shellWord(task.id())));
    }
  }
}
