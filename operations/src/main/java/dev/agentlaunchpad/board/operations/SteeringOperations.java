package dev.agentlaunchpad.board.operations;

import static dev.agentlaunchpad.board.operations.Operation.Trait.DESTRUCTIVE;
import static dev.agentlaunchpad.board.operations.Operation.Trait.IDEMPOTENT;
import static dev.agentlaunchpad.board.operations.Operation.tool;
import static dev.agentlaunchpad.board.operations.Param.ACTOR;
import static dev.agentlaunchpad.board.operations.Param.AGENT_ID;
import static dev.agentlaunchpad.board.operations.Param.TASK_ID;
import static dev.agentlaunchpad.board.operations.Param.flag;
import static dev.agentlaunchpad.board.operations.Param.string;
import static dev.agentlaunchpad.board.operations.Param.word;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Column;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Outcome;
import dev.agentlaunchpad.board.Recovery;
import dev.agentlaunchpad.board.Verdict;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Fields;
import java.util.List;

/** The tools of the planner set that change a task's status or its lease. */
final class SteeringOperations {
  /** Offered on the tools that claim, where {@code review} is offered too. */
  static final Param GATE =
      word(
          "gate",
          Gate.values(),
          "Take others' work that is at this gate, to judge it with review.");

  private enum Decision {
    APPROVE,
    REJECT
  }

  static final List<Operation> ALL =
      List.of(
          tool(
                  "move_task",
                  "Move a task to a neighbouring kanban column. This is the claim, release,"
                      + " completion or verdict that the move stands for, with the same checks.")
              .takes(TASK_ID, word("to", Column.values(), "The column.").required())
              .takes(string("agent_id", "Your own name: who claims, hands in or reviews."))
              .takes(string("summary", "What was done, or the note of a release or a verdict."))
              .takes(SharedParameters.WORK)
              .runs(SteeringOperations::moveTask),
          tool("unblock", "Reopen a blocked task.")
              .takes(TASK_ID, string("note", "What changed, for the next worker."), ACTOR)
              .runs(SteeringOperations::unblock),
          tool("cancel", "End a task for good. Tasks that depend on it never become ready.")
              .is(DESTRUCTIVE, IDEMPOTENT)
              .takes(TaskIds.PARAMETERS)
              .takes(
                  flag("children", "Also every unfinished task beneath."),
                  string("reason", "Why."),
                  ACTOR)
              .runs(SteeringOperations::cancel),
          tool(
                  "review",
                  "Judge a task that is in_review. Approving passes its gate, and the last gate submits it;"
                      + " rejecting reopens it. You cannot approve your own work.")
              .takes(TASK_ID, AGENT_ID, word("verdict", Decision.values(), "Yours.").required())
              .takes(string("note", "Why. After a rejection, the next worker reads it."))
              .takes(
                  word("gate", Gate.values(), "The gate that it is at. Default review."),
                  string(
                      "expected_submitted_at",
                      "Of the hand-in that you read; refuses a newer one."),
                  string("landed_commit", "With an approval at land: the commit on the target."))
              .runs(SteeringOperations::review),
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
              .runs(SteeringOperations::recover),
          tool("revoke", "End anyone's lease on a task or its gate. Costs no attempt.")
              .is(DESTRUCTIVE)
              .takes(TASK_ID, string("reason", "Why, for the next worker.").required(), ACTOR)
              .runs(
                  call ->
                      Payloads.changed(
                          call.planner().revoke(call.taskId(), call.string("reason")))));

  private SteeringOperations() {}

  private static Object moveTask(Invocation call) {
    Column to = call.arguments().word("to", Column.class);
    return Payloads.outcome(
        call.planner().move(call.taskId(), to, SharedParameters.completion(call)));
  }

  private static Object unblock(Invocation call) {
    return Payloads.changed(call.planner().unblock(call.taskId(), call.optionalString("note")));
  }

  private static Object cancel(Invocation call) {
    List<String> ids = TaskIds.read(call);
    String reason = call.optionalString("reason");
    boolean withChildren = call.arguments().flag("children");
    return withChildren || TaskIds.isList(call)
        ? Payloads.changedTasks(call.planner().cancel(ids, reason, withChildren))
        : Payloads.changed(call.planner().cancel(call.taskId(), reason));
  }

  private static Object review(Invocation call) {
    Fields arguments = call.arguments();
    boolean approves = arguments.word("verdict", Decision.class) == Decision.APPROVE;
    Gate gate = requireNonNullElse(arguments.optionalWord("gate", Gate.class), Gate.REVIEW);
    String note = arguments.optionalString("note");
    Verdict verdict =
        (approves ? Verdict.approve(gate, note) : Verdict.reject(gate, note))
            .expecting(arguments.optionalTime("expected_submitted_at"))
            .landedAs(arguments.optionalString("landed_commit"));
    Outcome outcome = call.board().planner(call.agentId()).judge(call.taskId(), verdict);
    return approves ? Payloads.outcome(outcome) : Payloads.rejected(outcome.task());
  }

  private static Object recover(Invocation call) {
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
}
