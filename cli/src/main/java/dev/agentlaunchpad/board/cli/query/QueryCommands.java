package dev.agentlaunchpad.board.cli.query;

import dev.agentlaunchpad.board.Agent;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Page;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.Transition;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.command.Definition;
import dev.agentlaunchpad.board.cli.command.Flags;
import dev.agentlaunchpad.board.cli.command.Group;
import dev.agentlaunchpad.board.cli.command.OperationCommand;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Table;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.cli.view.EventText;
import dev.agentlaunchpad.board.cli.view.TaskPage;
import dev.agentlaunchpad.board.cli.view.TaskTable;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.cli.view.Words;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.operations.BoardReads;
import dev.agentlaunchpad.board.operations.OverviewOperations;
import dev.agentlaunchpad.board.operations.SharedParameters;
import dev.agentlaunchpad.board.operations.WorkerOperations;
import dev.agentlaunchpad.board.runner.Project;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The commands that look at the board. */
public final class QueryCommands {

  private QueryCommands() {}

  public static Group group() {
    return Group.of(
        "Look",
        new ListCommand(),
        new StatusCommand(),
        Command.of("show", "Show all of a task, with its history.", QueryCommands::show),
        Command.of(
            "next",
            "Show the task that a claim would take, without taking it.",
            QueryCommands::next),
        Command.of(
            "search",
            "Find tasks by their text, status, label, kind, parent or agent.",
            QueryCommands::search),
        new BoardCommand(),
        new GraphCommand(),
        new EventsCommand(),
        Command.of(
            "agents",
            "List the agents, what they hold and when they last acted.",
            QueryCommands::agents),
        new SharesCommand(),
        Command.of(
            "transitions",
            "List the lifecycle's steps, or those open to one task.",
            QueryCommands::transitions));
  }

  private static Definition show() {
    return OperationCommand.of(WorkerOperations.SHOW_TASK)
        .example("show parser")
        .example("show parser --limit 100")
        .prints((shown, call) -> printTask(shown.task(), shown.events(), call));
  }

  private static Definition next() {
    return OperationCommand.of(OverviewOperations.NEXT_TASK.alsoTaking(SharedParameters.GATE))
        .details("Exits 2 if there is none.")
        .example("next")
        .example("next --agent agent-1 --capability java")
        .first(
            (call, values) ->
                values.compute("agent_id", (key, absent) -> call.arguments().optional(Call.AGENT)))
        .findsNothingIf(Optional::isEmpty)
        .prints(
            (next, call) ->
                next.ifPresentOrElse(
                    task -> TaskPage.printInFull(task, call.out()),
                    () -> call.out().line("Nothing to claim. `taskboard status` says why.")));
  }

  private static Definition search() {
    Parameter parent = new Flags(WorkerOperations.SEARCH_TASKS.parameters()).get("parent");
    return OperationCommand.of(WorkerOperations.SEARCH_TASKS)
        .details("The --agent flag finds the tasks that an agent holds, handed in or is assigned.")
        .example("search grammar")
        .example("search --status submitted --agent agent-1")
        .first((call, values) -> values.compute("agent_id", (key, absent) -> call.agentFilter()))
        .prints(
            (page, call) -> printFound(page, call.arguments().optional(parent), call, call.out()));
  }

  private static Definition agents() {
    return OperationCommand.of(OverviewOperations.LIST_AGENTS)
        .details("`taskboard agents register` records an agent's capabilities.")
        .example("agents")
        .prints((page, call) -> printAgents(page, call.queries().now(), call.out()));
  }

  private static Definition transitions() {
    return OperationCommand.of(OverviewOperations.LIST_TRANSITIONS)
        .example("transitions")
        .example("transitions parser")
        .prints((steps, call) -> printTransitions(steps, call.out()));
  }

  private static void printTask(Task task, Page<Event> history, Call call) {
    Output out = call.out();
    TaskPage.printInFull(
        task, placeOf(task, call), BoardReads.spent(call.queries(), task.id()), out);
    if (task.children().total() > 0) {
      printChildren(task, call.queries(), out);
    }
    for (Task followUp : call.queries().followUps(task.id())) {
      out.heading(followUp.spec().reverts() != null ? "Reverted by" : "Redone as");
      TaskTable.printWithState(List.of(followUp), call.queries(), out);
    }
    if (!history.items().isEmpty()) {
      out.heading("History, newest first");
    }
    for (Event event : history.items()) {
      EventText.printInFull(event, out);
    }
    printNextPageHint(history, out);
  }

  private static Project.Place placeOf(Task task, Call call) {
    try {
      return call.project().place(task.id());
    } catch (BoardException | IOException e) {
      // A task is worth showing even where its repository is not.
      return Project.Place.NOWHERE;
    }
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

  private static void printFound(Page<Task> page, @Nullable String parent, Call call, Output out) {
    if (parent != null) {
      call.queries()
          .find(parent)
          .ifPresent(
              task ->
                  out.line(
                      TaskText.id(parent)
                          .add("  " + task.title() + "  ")
                          .add(Style.DIM, TaskText.progress(task))));
    }
    if (page.items().isEmpty()) {
      out.line("No task matches.");
    } else {
      TaskTable.printWithState(page.items(), call.queries(), out);
    }
    printNextPageHint(page, out);
  }

  private static void printAgents(Page<Agent> page, Instant now, Output out) {
    if (page.items().isEmpty()) {
      out.line("No agent has acted yet.");
      return;
    }
    Table table = new Table("AGENT", "HOLDS", "LEFT", "LAST ACTED", "CAPABILITIES").keepWhole(0);
    for (Agent agent : page.items()) {
      Lease lease = agent.lease();
      table.row(
          TaskText.id(agent.id()),
          lease == null ? null : lease.taskId(),
          lease == null ? null : Words.duration(lease.remaining()),
          Words.duration(Duration.between(agent.lastActedAt(), now)) + " ago",
          String.join(", ", agent.capabilities()));
    }
    table.print(out);
    printNextPageHint(page, out);
  }

  private static void printTransitions(List<Transition> steps, Output out) {
    if (steps.isEmpty()) {
      out.line("The task's status is final.");
      return;
    }
    Table table = new Table("FROM", "ACTION", "TO", "WHEN").keepWhole(3);
    for (Transition step : steps) {
      table.row(
          TaskText.status(step.from()),
          step.action(),
          TaskText.status(step.to()),
          step.condition());
    }
    table.print(out);
  }

  private static void printNextPageHint(Page<?> page, Output out) {
    String cursor = page.nextCursor();
    if (cursor != null) {
      out.line(Text.of(Style.DIM, "There is more: add --cursor " + Wire.shellWord(cursor)));
    }
  }
}
