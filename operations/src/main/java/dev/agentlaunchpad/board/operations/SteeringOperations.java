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
import static dev.agentlaunchpad.board.operations.Param.string;
import static dev.agentlaunchpad.board.operations.Param.word;
import static dev.agentlaunchpad.board.operations.PayloadParts.each;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Column;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Outcome;
import dev.agentlaunchpad.board.Recovery;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Verdict;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.ValueType;
import java.util.List;
import java.util.Map;

/** The tools of the planner set that change a task's status or its lease. */
public final class SteeringOperations {

  private enum Decision {
    APPROVE,
    REJECT
  }

  public static final Operation<Outcome> MOVE_TASK =
      tool(
              "move_task",
              "Move a task to a neighbouring kanban column. This is the claim, release,"
                  + " completion or verdict that the move stands for, with the same checks.")
          .takes(TASK_ID, word("to", Column.values(), "The column.").as("COLUMN").required())
          .takes(
              string("agent_id", "Your own name: who claims, hands in or reviews.").withoutFlag())
          .takes(string("summary", "What was done, or the note of a release or a verdict."))
          .takes(SharedParameters.WORK)
          .runs(SteeringOperations::moveTask);

  public static final Operation<TaskIds.Changed> BLOCK_TASKS =
      tool(
              "block_tasks",
              "Stop anyone's work on a task, also at a gate, and hold it. Costs no attempt.")
          .is(DESTRUCTIVE)
          .takes(TaskIds.PARAMETERS)
          .takes(string("reason", "Why, or what is needed to go on."), ACTOR)
          .runs(
              call ->
                  TaskIds.change(
                      call, ids -> call.planner().block(ids, call.optionalString("reason"))));

  public static final Operation<TaskIds.Changed> UNBLOCK =
      tool(
              "unblock",
              "Reopen a blocked task. Without a note, work that was at a gate goes back there.")
          .takes(TaskIds.PARAMETERS)
          .takes(string("note", "What changed, for the next worker."), ACTOR)
          .runs(
              call ->
                  TaskIds.change(
                      call, ids -> call.planner().unblock(ids, call.optionalString("note"))));

  public static final Operation<TaskIds.Changed> CANCEL =
      tool("cancel", "End a task for good. Tasks that depend on it never become ready.")
          .is(DESTRUCTIVE, IDEMPOTENT)
          .takes(TaskIds.PARAMETERS)
          .takes(
              flag("children", "Also every unfinished task beneath."),
              string("reason", "Why."),
              ACTOR)
          .runs(SteeringOperations::cancel);

  public static final Operation<Outcome> REVIEW =
      tool(
              "review",
              "Judge a task that is in_review. Approving passes its gate, and the last gate submits it;"
                  + " rejecting reopens it. You cannot approve your own work.")
          .takes(
              TASK_ID,
              AGENT_ID,
              word("verdict", Decision.values(), "Yours.").withoutFlag().required())
          .takes(string("note", "Why. After a rejection, the next worker reads it."))
          .takes(
              word("gate", Gate.values(), "The gate that it is at. Default review."),
              Param.of(
                  "expected_submitted_at",
                  ValueType.TIME,
                  "Of the hand-in that you read; refuses a newer one."),
              string("landed_commit", "With an approval at land: the commit on the target.")
                  .as("--landed-commit HASH"))
          .runs(SteeringOperations::review);

  public static final Operation<List<Outcome>> RECOVER =
      tool(
              "recover",
              "Settle a task that failed, is held after its lease expired, or is bound to"
                  + " another process. retry reopens it with all its attempts; completed hands"
                  + " it in, with the checks of complete.")
          .is(DESTRUCTIVE)
          .takes(string("task_id", "The task's id, unless all is true.").as("[ID]", "The task."))
          .takes(flag("all", "Settle every failed and expired task."))
          .takes(word("outcome", Recovery.values(), "What becomes of it.").required())
          .takes(string("summary", "What was done, or a note on the decision."))
          .takes(SharedParameters.WORK)
          .takes(ACTOR)
          .runs(SteeringOperations::recover);

  public static final Operation<Task> REVOKE =
      tool("revoke", "End anyone's lease on a task or its gate. Costs no attempt.")
          .is(DESTRUCTIVE)
          .takes(TASK_ID, string("reason", "Why, for the next worker.").required())
          .takes(flag("unassign", "Also lift its reservation."), ACTOR)
          .runs(
              call ->
                  Result.of(
                      call.planner()
                          .revoke(
                              call.taskId(),
                              call.string("reason"),
                              call.arguments().flag("unassign")),
                      Payloads::changed));

  static final List<Operation<?>> ALL =
      List.of(MOVE_TASK, BLOCK_TASKS, UNBLOCK, CANCEL, REVIEW, RECOVER, REVOKE);

  private SteeringOperations() {}

  private static Result<Outcome> moveTask(Invocation call) {
    Column to = call.arguments().word("to", Column.class);
    return Result.of(
        call.planner().move(call.taskId(), to, SharedParameters.completion(call)),
        Payloads::outcome);
  }

  private static Result<TaskIds.Changed> cancel(Invocation call) {
    List<String> ids = TaskIds.read(call);
    String reason = call.optionalString("reason");
    boolean withChildren = call.arguments().flag("children");
    boolean isBatch = withChildren || TaskIds.isList(call);
    List<Task> tasks =
        isBatch
            ? call.planner().cancel(ids, reason, withChildren)
            : List.of(call.planner().cancel(call.taskId(), reason));
    return TaskIds.result(tasks, isBatch, Payloads::changed);
  }

  private static Result<Outcome> review(Invocation call) {
    Fields arguments = call.arguments();
    boolean approves = arguments.word("verdict", Decision.class) == Decision.APPROVE;
    Gate gate = requireNonNullElse(arguments.optionalWord("gate", Gate.class), Gate.REVIEW);
    String note = call.optionalString("note");
    Verdict verdict =
        (approves ? Verdict.approve(gate, note) : Verdict.reject(gate, note))
            .expecting(arguments.optionalTime("expected_submitted_at"))
            .landedAs(call.optionalString("landed_commit"));
    Outcome outcome = call.planner(call.agentId()).judge(call.taskId(), verdict);
    Map<String, Object> json = Payloads.outcome(outcome);
    // A rejection reopens its own task, which does not count as made ready.
    return new Result<>(outcome, () -> approves ? json : with(json, "made_ready", List.of()));
  }

  private static Result<List<Outcome>> recover(Invocation call) {
    String taskId = call.optionalString("task_id");
    if (call.arguments().flag("all") == (taskId != null)) {
      throw Checks.invalid("Give either task_id, or all: true for every failed and expired task.");
    }
    Recovery outcome = call.arguments().word("outcome", Recovery.class);
    Completion work = SharedParameters.completion(call);
    return taskId == null
        ? Result.of(
            call.planner().recoverAll(outcome, work),
            all -> object("recovered", each(all, Payloads::outcome)))
        : Result.of(
            List.of(call.planner().recover(taskId, outcome, work)),
            one -> Payloads.outcome(one.get(0)));
  }
}
