package dev.agentlaunchpad.board.operations;

import static dev.agentlaunchpad.board.operations.Operation.Trait.READ_ONLY;
import static dev.agentlaunchpad.board.operations.Operation.Trait.RUNS_ALONE;
import static dev.agentlaunchpad.board.operations.Operation.tool;
import static dev.agentlaunchpad.board.operations.Param.string;
import static dev.agentlaunchpad.board.operations.Param.word;

import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.Task;
import java.util.List;
import java.util.Optional;

/** The tools of the planner set that look over the board. */
final class OverviewOperations {
  static final List<Operation> ALL =
      List.of(
          tool("next_task", "Show the task that a claim would take next, without claiming it.")
              .is(READ_ONLY, RUNS_ALONE)
              .takes(string("agent_id", "Whose claim. Default: the best ready task of all."))
              .takes(SharedParameters.CAPABILITIES)
              .takes(SharedParameters.CLAIM_FILTERS)
              .takes(Clipping.FULL)
              .runs(OverviewOperations::nextTask),
          tool(
                  "board_summary",
                  "Show progress: counts, shares earned, who works on what, and the tasks that"
                      + " need a decision or are stranded behind one.")
              .is(READ_ONLY, RUNS_ALONE)
              .takes(Clipping.FULL)
              .runs(call -> Clipping.reply(call, Payloads.boardSummary(call.queries().summary()))),
          tool(
                  "list_events",
                  "Read the log of changes, oldest first. To get only what is new, pass the last"
                      + " sequence number that you saw as cursor.")
              .is(READ_ONLY, RUNS_ALONE)
              .takes(string("task_id", "About this task."), string("agent_id", "By this agent."))
              .takes(word("type", EventType.values(), "Of this type."))
              .takes(Clipping.PAGING)
              .runs(OverviewOperations::listEvents),
          tool("list_agents", "List agents: what each can do, what it holds, when it last acted.")
              .is(READ_ONLY, RUNS_ALONE)
              .takes(Clipping.PAGING)
              .runs(OverviewOperations::listAgents),
          tool("list_transitions", "List the changes of status that the board allows.")
              .is(READ_ONLY)
              .takes(string("task_id", "Only those open to this task now."))
              .runs(OverviewOperations::listTransitions));

  private OverviewOperations() {}

  private static Object nextTask(Invocation call) {
    String name = call.optionalString("agent_id");
    Optional<Task> next =
        call.queries()
            .nextTask(
                name == null ? null : call.qualified(name), SharedParameters.claimOptions(call));
    return Clipping.reply(call, Payloads.task(next.orElse(null)));
  }

  private static Object listEvents(Invocation call) {
    EventFilter filter =
        EventFilter.builder()
            .taskId(call.optionalString("task_id"))
            .actor(call.optionalString("agent_id"))
            .type(call.arguments().optionalWord("type", EventType.class))
            .build();
    return Clipping.page(call, page -> Payloads.listEvents(call.queries().events(filter, page)));
  }

  private static Object listAgents(Invocation call) {
    return Clipping.page(call, page -> Payloads.listAgents(call.queries().agents(page)));
  }

  private static Object listTransitions(Invocation call) {
    String taskId = call.optionalString("task_id");
    Queries queries = call.queries();
    return Payloads.listTransitions(
        taskId == null ? queries.transitions() : queries.transitions(taskId));
  }
}
