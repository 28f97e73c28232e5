package dev.agentlaunchpad.board.mcp.internal.catalogue;

import static dev.agentlaunchpad.board.mcp.internal.catalogue.ToolDefinition.Trait.DESTRUCTIVE;
import static dev.agentlaunchpad.board.mcp.internal.catalogue.ToolDefinition.Trait.IDEMPOTENT;
import static dev.agentlaunchpad.board.mcp.internal.catalogue.ToolDefinition.Trait.READ_ONLY;
import static dev.agentlaunchpad.board.mcp.internal.catalogue.ToolDefinition.Trait.RUNS_ALONE;
import static dev.agentlaunchpad.board.mcp.internal.catalogue.ToolDefinition.tool;
import static dev.agentlaunchpad.board.mcp.internal.catalogue.ToolParameter.AGENT_ID;
import static dev.agentlaunchpad.board.mcp.internal.catalogue.ToolParameter.TASK_ID;
import static dev.agentlaunchpad.board.mcp.internal.catalogue.ToolParameter.flag;
import static dev.agentlaunchpad.board.mcp.internal.catalogue.ToolParameter.objects;
import static dev.agentlaunchpad.board.mcp.internal.catalogue.ToolParameter.string;
import static dev.agentlaunchpad.board.mcp.internal.catalogue.ToolParameter.strings;
import static dev.agentlaunchpad.board.mcp.internal.catalogue.ToolParameter.word;

import dev.agentlaunchpad.board.Column;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Planner;
import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.Recovery;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskEdit;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.mcp.internal.Payloads;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tools that shape the plan, steer tasks and look over the board. */
final class PlannerTools {
  private static final ToolParameter ACTOR =
      string("agent_id", "Your own name, for the event log.");

  private enum Verdict {
    APPROVE,
    REJECT
  }

  static final List<ToolDefinition> ALL =
      List.of(
          tool(
                  "add_tasks",
                  "Add a whole plan: all of the tasks or none. In depends_on and reply_to, name a"
                      + " task of this batch by its id or its position: #1 is the first.")
              .takes(
                  objects("tasks", "The tasks to add.", SharedParameters.taskFields()).required(),
                  ACTOR)
              .runs(PlannerTools::addTasks),
          tool(
                  "update_task",
                  "Change a task's definition, never its status. Fields left out or empty stay as"
                      + " they are; a list replaces the old one. Refused under a live lease, after"
                      + " submission, and for a task of the tasks file.")
              .is(DESTRUCTIVE, IDEMPOTENT)
              .takes(TASK_ID)
              .takes(SharedParameters.editableFields())
              .takes(strings("clear", "Names of the fields to return to their default."), ACTOR)
              .runs(PlannerTools::updateTask),
          tool("assign", "Reserve a task for one agent, or lift the reservation.")
              .is(IDEMPOTENT)
              .takes(TASK_ID, string("assignee", "The only agent that may claim it."))
              .takes(flag("unassign", "Lift the reservation, in place of an assignee."), ACTOR)
              .runs(PlannerTools::assign),
          tool(
                  "move_task",
                  "Move a task to a neighbouring kanban column. This is the claim, release,"
                      + " completion or verdict that the move stands for, with the same checks.")
              .takes(TASK_ID, word("to", Column.values(), "The column.").required())
              .takes(string("agent_id", "Your own name: who claims, hands in or reviews."))
              .takes(string("summary", "What was done, or the note of a release or a verdict."))
              .takes(SharedParameters.WORK)
              .runs(PlannerTools::moveTask),
          tool("unblock", "Reopen a blocked task.")
              .takes(TASK_ID, string("note", "What changed, for the next worker."), ACTOR)
              .runs(PlannerTools::unblock),
          tool("cancel", "End a task for good. Tasks that depend on it never become ready.")
              .is(DESTRUCTIVE, IDEMPOTENT)
              .takes(TASK_ID, string("reason", "Why."), ACTOR)
              .runs(PlannerTools::cancel),
          tool(
                  "review",
                  "Judge a task that is in_review. Approving submits it; rejecting reopens it. You"
                      + " cannot approve your own work.")
              .takes(TASK_ID, AGENT_ID, word("verdict", Verdict.values(), "Yours.").required())
              .takes(string("note", "Why. After a rejection, the next worker reads it."))
              .runs(PlannerTools::review),
          tool(
                  "recover",
                  "Settle a task that failed, is held after its lease expired, or is bound to"
                      + " another process. retry reopens it with all its attempts; completed hands"
                      + " it in, with the checks of complete.")
              .is(DESTRUCTIVE)
              .takes(string("task_id", "The task's id, unless all is true."))
              .takes(flag("all", "Settle every failed and expired task."))
              .takes(word("outcome", Recovery.values(), "What becomes of it.").required())
              .takes(string("summary", "What was done, or a note on the decision."))
              .takes(SharedParameters.WORK)
              .takes(ACTOR)
              .runs(PlannerTools::recover),
          tool("next_task", "Show the task that a claim would take next, without claiming it.")
              .is(READ_ONLY, RUNS_ALONE)
              .takes(string("agent_id", "Whose claim. Default: the best ready task of all."))
              .takes(SharedParameters.CAPABILITIES, Clipping.FULL)
              .runs(PlannerTools::nextTask),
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
              .runs(PlannerTools::listEvents),
          tool("list_agents", "List agents: what each can do, what it holds, when it last acted.")
              .is(READ_ONLY, RUNS_ALONE)
              .takes(Clipping.PAGING)
              .runs(PlannerTools::listAgents),
          tool("list_transitions", "List the changes of status that the board allows.")
              .is(READ_ONLY)
              .takes(string("task_id", "Only those open to this task now."))
              .runs(PlannerTools::listTransitions));

  private PlannerTools() {}

  private static Object addTasks(ToolCall call) {
    List<TaskSpec> tasks = call.arguments().objects("tasks", TaskSpec::fromFields);
    if (tasks.isEmpty()) {
      throw Checks.invalid("tasks is missing or empty; give a list of objects, each with a title.");
    }
    // The ids that were made are in no other reply.
    return ToolReply.whole(Payloads.addTasks(call.planner().addTasks(tasks)));
  }

  private static Object updateTask(ToolCall call) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>(call.unquoted());
    fields.keySet().removeAll(List.of("task_id", "agent_id", "clear"));
    TaskEdit edit = TaskEdit.builder().set(fields).clear(call.arguments().strings("clear")).build();
    List<String> ids = List.of(Checks.id("task_id", call.taskId()));
    return Payloads.task(call.planner().updateTasks(ids, edit).get(0));
  }

  private static Object assign(ToolCall call) {
    String assignee = call.optionalString("assignee");
    if (call.arguments().flag("unassign") == (assignee != null)) {
      throw Checks.invalid(
          "Give either assignee, the agent that gets the task, or unassign: true. (agent_id only"
              + " names who is acting.)");
    }
    return Payloads.changed(call.planner().assign(call.taskId(), assignee));
  }

  private static Object moveTask(ToolCall call) {
    Column to = call.arguments().word("to", Column.class);
    return Payloads.outcome(
        call.planner().move(call.taskId(), to, SharedParameters.completion(call)));
  }

  private static Object unblock(ToolCall call) {
    return Payloads.changed(call.planner().unblock(call.taskId(), call.optionalString("note")));
  }

  private static Object cancel(ToolCall call) {
    return Payloads.changed(call.planner().cancel(call.taskId(), call.optionalString("reason")));
  }

  private static Object review(ToolCall call) {
    Verdict verdict = call.arguments().word("verdict", Verdict.class);
    String note = call.optionalString("note");
    Planner reviewer = call.board().planner(call.actingAs(call.string("agent_id")));
    return switch (verdict) {
      case APPROVE -> Payloads.outcome(reviewer.approve(call.taskId(), note));
      case REJECT -> Payloads.rejected(reviewer.reject(call.taskId(), note));
    };
  }

  private static Object recover(ToolCall call) {
    String taskId = call.optionalString("task_id");
    if (call.arguments().flag("all") == (taskId != null)) {
      throw Checks.invalid("Give either task_id, or all: true for every failed and expired task.");
    }
    Recovery outcome = call.arguments().word("outcome", Recovery.class);
    Completion work = SharedParameters.completion(call);
    return taskId == null
        ? Payloads.recoverAll(call.planner().recoverAll(outcome, work))
        : Payloads.outcome(call.planner().recover(taskId, outcome, work));
  }

  private static Object nextTask(ToolCall call) {
    Optional<Task> next =
        call.queries()
            .nextTask(call.optionalString("agent_id"), SharedParameters.claimOptions(call));
    return Clipping.reply(call, Payloads.task(next.orElse(null)));
  }

  private static Object listEvents(ToolCall call) {
    EventFilter filter =
        EventFilter.builder()
            .taskId(call.optionalString("task_id"))
            .actor(call.optionalString("agent_id"))
            .type(call.arguments().optionalWord("type", EventType.class))
            .build();
    return Clipping.page(call, page -> Payloads.listEvents(call.queries().events(filter, page)));
  }

  private static Object listAgents(ToolCall call) {
    return Clipping.page(call, page -> Payloads.listAgents(call.queries().agents(page)));
  }

  private static Object listTransitions(ToolCall call) {
    String taskId = call.optionalString("task_id");
    Queries queries = call.queries();
    return Payloads.listTransitions(
        taskId == null ? queries.transitions() : queries.transitions(taskId));
  }
}
