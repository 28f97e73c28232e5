package dev.agentlaunchpad.board.operations;

import static dev.agentlaunchpad.board.operations.Operation.Trait.READ_ONLY;
import static dev.agentlaunchpad.board.operations.Operation.Trait.RUNS_ALONE;
import static dev.agentlaunchpad.board.operations.Operation.tool;
import static dev.agentlaunchpad.board.operations.Param.string;
import static dev.agentlaunchpad.board.operations.Param.word;

import dev.agentlaunchpad.board.Agent;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Page;
import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Transition;
import dev.agentlaunchpad.board.runner.RunState;
import dev.agentlaunchpad.board.runner.Runs;
import java.util.List;
import java.util.Optional;

/** The tools of the planner set that look over the board. */
public final class OverviewOperations {
  public static final Operation<Optional<Task>> NEXT_TASK =
      tool("next_task", "Show the task that a claim would take next, without claiming it.")
          .is(READ_ONLY, RUNS_ALONE)
          .takes(
              string("agent_id", "Whose claim. Default: the best ready task of all.").withoutFlag())
          .takes(SharedParameters.CAPABILITIES)
          .takes(SharedParameters.CLAIM_FILTERS)
          .takes(Clipping.FULL)
          .runs(OverviewOperations::nextTask);

  public static final Operation<Summary> BOARD_SUMMARY =
      tool(
              "board_summary",
              "Show progress: counts, shares earned, who works on what, live runs, and the tasks that"
                  + " need a decision or are stranded behind one.")
          .is(READ_ONLY, RUNS_ALONE)
          .takes(Clipping.FULL)
          .runs(OverviewOperations::boardSummary);

  public static final Operation<Page<Event>> LIST_EVENTS =
      tool(
              "list_events",
              "Read the log of changes, oldest first. To get only what is new, pass the last"
                  + " sequence number that you saw as cursor.")
          .is(READ_ONLY, RUNS_ALONE)
          .takes(string("task_id", "About this task."), string("agent_id", "By this agent."))
          .takes(word("type", EventType.values(), "Of this type."))
          .takes(Clipping.PAGING)
          .runs(OverviewOperations::listEvents);

  public static final Operation<Page<Agent>> LIST_AGENTS =
      tool("list_agents", "List agents: what each can do, what it holds, when it last acted.")
          .is(READ_ONLY, RUNS_ALONE)
          .takes(Clipping.PAGING)
          .runs(OverviewOperations::listAgents);

  public static final Operation<List<Transition>> LIST_TRANSITIONS =
      tool("list_transitions", "List the changes of status that the board allows.")
          .is(READ_ONLY)
          .takes(string("task_id", "Only those open to this task now.").as("[ID]"))
          .runs(OverviewOperations::listTransitions);

  static final List<Operation<?>> ALL =
      List.of(NEXT_TASK, BOARD_SUMMARY, LIST_EVENTS, LIST_AGENTS, LIST_TRANSITIONS);

  private OverviewOperations() {}

  private static Result<Optional<Task>> nextTask(Invocation call) {
    String name = call.optionalString("agent_id");
    Optional<Task> next =
        call.queries()
            .nextTask(
                name == null ? null : call.qualified(name), SharedParameters.claimOptions(call));
    return new Result<>(next, () -> Payloads.task(next.orElse(null)));
  }

  private static Result<Summary> boardSummary(Invocation call) {
    List<RunState> runs = Runs.of(call.board()).live();
    return Result.of(call.queries().summary(), summary -> Payloads.boardSummary(summary, runs));
  }

  private static Result<Page<Event>> listEvents(Invocation call) {
    EventFilter filter =
        EventFilter.builder()
            .taskId(call.optionalString("task_id"))
            .actor(call.optionalString("agent_id"))
            .type(call.arguments().optionalWord("type", EventType.class))
            .build();
    Page<Event> events = call.queries().events(filter, call.page());
    return Result.of(events, page -> Payloads.page("events", page, Payloads::event));
  }

  private static Result<Page<Agent>> listAgents(Invocation call) {
    Page<Agent> agents = call.queries().agents(call.page());
    return Result.of(agents, page -> Payloads.page("agents", page, Payloads::agent));
  }

  private static Result<List<Transition>> listTransitions(Invocation call) {
    String taskId = call.optionalString("task_id");
    Queries queries = call.queries();
    return Result.of(
        taskId == null ? queries.transitions() : queries.transitions(taskId),
        Payloads::listTransitions);
  }
}
