package dev.agentlaunchpad.board.operations;

import static dev.agentlaunchpad.board.internal.Json.object;
import static dev.agentlaunchpad.board.internal.Json.with;
import static dev.agentlaunchpad.board.operations.Operation.Trait.DESTRUCTIVE;
import static dev.agentlaunchpad.board.operations.Operation.Trait.IDEMPOTENT;
import static dev.agentlaunchpad.board.operations.Operation.tool;
import static dev.agentlaunchpad.board.operations.Param.ACTOR;
import static dev.agentlaunchpad.board.operations.Param.AGENT_ID;
import static dev.agentlaunchpad.board.operations.Param.TASK_ID;
import static dev.agentlaunchpad.board.operations.Param.flag;
import static dev.agentlaunchpad.board.operations.Param.objects;
import static dev.agentlaunchpad.board.operations.Param.string;
import static dev.agentlaunchpad.board.operations.Param.strings;
import static dev.agentlaunchpad.board.operations.PayloadParts.each;

import dev.agentlaunchpad.board.Planner;
import dev.agentlaunchpad.board.Redo;
import dev.agentlaunchpad.board.Revert;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskEdit;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Fields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The tools of the planner set that add tasks and change their definitions. */
public final class PlannerOperations {
  public static final Operation<List<Planner.Added>> ADD_TASKS =
      tool(
              "add_tasks",
              "Add a whole plan: all of the tasks or none. In depends_on, parent and reply_to, name a"
                  + " task of this batch by its id or its position: #1 is the first.")
          // The ids that were made are in no other reply.
          .is(Operation.Trait.NEVER_CLIPPED)
          .takes(
              objects("tasks", "The tasks to add.", SharedParameters.taskFields())
                  .required()
                  .withoutFlag(),
              ACTOR)
          .runs(PlannerOperations::addTasks);

  public static final Operation<TaskIds.Changed> UPDATE_TASK =
      tool(
              "update_task",
              "Change a task's definition, never its status. Fields left out or empty stay as"
                  + " they are; a list replaces the old one. Refused under a live lease, after"
                  + " submission, and for a task of the tasks file.")
          .is(DESTRUCTIVE, IDEMPOTENT)
          .takes(TaskIds.PARAMETERS)
          .takes(SharedParameters.editableFields())
          .takes(
              strings("add_depends_on", "Dependencies to add.").as("--add-depends-on ID"),
              strings("remove_depends_on", "Dependencies to take away.")
                  .as("--remove-depends-on ID"))
          .takes(
              strings("clear", "Fields to return to their default; gates for those added.")
                  .as("--clear FIELD"),
              ACTOR)
          .runs(PlannerOperations::updateTask);

  public static final Operation<Task> ASSIGN =
      tool("assign", "Reserve a task for one agent, or lift the reservation.")
          .is(IDEMPOTENT)
          .takes(TASK_ID, string("assignee", "The only agent that may claim it.").as("[ASSIGNEE]"))
          .takes(
              flag("unassign", "Lift the reservation, in place of an assignee.").as("--clear"),
              ACTOR)
          .runs(PlannerOperations::assign);

  public static final Operation<List<Task>> SPLIT =
      tool(
              "split",
              "Divide the task that you hold into up to 20 subtasks, and let it go. It is ready again when they are finished. They inherit its other fields.")
          .takes(
              TASK_ID,
              AGENT_ID,
              objects("subtasks", "The parts.", SharedParameters.subtaskFields())
                  .required()
                  .withoutFlag())
          .runs(PlannerOperations::split);

  public static final Operation<Task> FILE_TASK =
      tool(
              "file_task",
              "File other work that you found while on your task. It is blocked until a planner accepts it.")
          .takes(
              AGENT_ID,
              string("title", "One line that says what to do.").as("TITLE").required(),
              string("description", "What you found, and where."))
          .runs(
              call ->
                  Result.of(
                      call.worker()
                          .fileTask(call.string("title"), call.optionalString("description")),
                      Payloads::changed));

  public static final Operation<Redo> REDO =
      tool(
              "redo",
              "Have a submitted or cancelled task done again. It stays final, and a follow-up is added. Dependents that have not started wait for that instead.")
          .takes(
              TASK_ID,
              string("reason", "What is wrong, for the follow-up's brief.").required(),
              ACTOR)
          .runs(PlannerOperations::redo);

  public static final Operation<Revert> REVERT =
      tool(
              "revert",
              "Add a task that undoes a submitted task's commit. Its open dependents are blocked.")
          .takes(TASK_ID, string("reason", "Why, for the commit's message.").required(), ACTOR)
          .runs(PlannerOperations::revert);

  static final List<Operation<?>> ALL =
      List.of(ADD_TASKS, UPDATE_TASK, ASSIGN, SPLIT, FILE_TASK, REDO, REVERT);

  private PlannerOperations() {}

  private static Result<List<Planner.Added>> addTasks(Invocation call) {
    List<TaskSpec> tasks = call.tasks("tasks");
    if (tasks.isEmpty() && !call.isExact()) {
      throw Checks.invalid("tasks is missing or empty; give a list of objects, each with a title.");
    }
    return Result.of(call.planner().addTasks(tasks), Payloads::addTasks);
  }

  private static Result<TaskIds.Changed> updateTask(Invocation call) {
    Map<String, Object> fields = new LinkedHashMap<>(call.unquoted());
    fields
        .keySet()
        .removeAll(
            List.of(
                "task_id", "task_ids", "agent_id", "clear", "add_depends_on", "remove_depends_on"));
    fields.remove(Param.EXPECTED_REVISION.name());
    Fields arguments = call.arguments();
    TaskEdit edit =
        TaskEdit.builder()
            .set(fields)
            .clear(arguments.strings("clear"))
            .addDependsOn(arguments.strings("add_depends_on"))
            .removeDependsOn(arguments.strings("remove_depends_on"))
            .build();
    List<String> ids = TaskIds.read(call);
    List<Task> tasks = call.planner().updateTasks(ids, edit);
    return TaskIds.result(tasks, TaskIds.isList(call), Payloads::task);
  }

  private static Result<Task> assign(Invocation call) {
    String assignee = call.optionalString("assignee");
    if (call.arguments().flag("unassign") == (assignee != null)) {
      throw Checks.invalid(
          "Give either assignee, the agent that gets the task, or unassign: true. (agent_id only"
              + " names who is acting.)");
    }
    return Result.of(call.planner().assign(call.taskId(), assignee), Payloads::changed);
  }

  private static Result<List<Task>> split(Invocation call) {
    List<TaskSpec> subtasks = call.tasks("subtasks");
    List<Task> parts = call.worker().split(call.taskId(), subtasks);
    List<Object> added = each(parts, task -> PayloadParts.added(task, true));
    return new Result<>(parts, () -> object("task_id", call.taskId(), "subtasks", added));
  }

  private static Result<Redo> redo(Invocation call) {
    Redo redo = call.planner().redo(call.taskId(), call.string("reason"));
    Map<String, Object> json = object("task_id", call.taskId(), "follow_up", redo.followUp().id());
    with(json, "redirected", redo.redirected(), "already_started", redo.alreadyStarted());
    return new Result<>(redo, () -> json);
  }

  private static Result<Revert> revert(Invocation call) {
    Revert undo = call.planner().revert(call.taskId(), call.string("reason"));
    Map<String, Object> json = object("task_id", call.taskId(), "follow_up", undo.followUp().id());
    with(json, "blocked", undo.blocked(), "already_started", undo.alreadyStarted());
    return new Result<>(undo, () -> json);
  }
}
