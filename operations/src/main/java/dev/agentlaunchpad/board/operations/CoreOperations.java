package dev.agentlaunchpad.board.operations;

import static dev.agentlaunchpad.board.operations.Operation.Trait.CORE;
import static dev.agentlaunchpad.board.operations.Operation.Trait.IDEMPOTENT;
import static dev.agentlaunchpad.board.operations.Operation.Trait.READ_ONLY;
import static dev.agentlaunchpad.board.operations.Operation.Trait.RUNS_ALONE;
import static dev.agentlaunchpad.board.operations.Operation.tool;
import static dev.agentlaunchpad.board.operations.Param.AGENT_ID;
import static dev.agentlaunchpad.board.operations.Param.TASK_ID;
import static dev.agentlaunchpad.board.operations.Param.string;

import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.Checks;
import java.util.List;
import java.util.function.Function;

/** The four tools of the core contract. They take strings only, and ignore unknown arguments. */
public final class CoreOperations {
  private static final Operation<List<Task>> LIST_TASKS =
      tool(
              "list_tasks",
              "List the tasks that are ready to claim, most urgent first. Tasks that are held or"
                  + " wait for a dependency are left out, so an empty list may fill again.")
          .is(CORE, READ_ONLY, RUNS_ALONE)
          .takes(string("agent_id", "Your own name, to include the task that you hold."))
          .runs(CoreOperations::listTasks);

  static final Operation<NextClaim> CLAIM =
      claim().runs(call -> claim(call, unused -> ClaimOptions.none()));

  public static final Operation<Task> SUBMIT =
      tool(
              "submit",
              "Hand in the task that you hold, with the commit that has your work. This is final:"
                  + " it ends your lease and frees the tasks that depend on it.")
          .is(CORE, IDEMPOTENT)
          .takes(TASK_ID, AGENT_ID)
          .takes(
              string("commit_hash", "40 lowercase hex digits, as `git rev-parse HEAD` prints.")
                  .as("--commit HASH")
                  .required(),
              EvidenceArgument.IN_WORDS)
          .runs(CoreOperations::submit);

  private static final Operation<Task> STATUS =
      tool(
              "status",
              "Show one task: its status, the dependencies it still waits for, who holds it and"
                  + " until when, and who submitted it.")
          .is(CORE, READ_ONLY)
          .takes(TASK_ID)
          .runs(call -> Result.of(call.board().status(call.strict("task_id")), Payloads::status));

  static final List<Operation<?>> ALL = List.of(LIST_TASKS, CLAIM, SUBMIT, STATUS);

  private CoreOperations() {}

  /** The contract's part of {@code claim}, which the worker set adds options to. */
  static Operation.Builder claim() {
    return tool(
            "claim",
            "Take a ready task before you work on it. It is yours alone until lease_expires_at;"
                + " claim it again before then to renew. You can hold one task at a time.")
        .is(CORE)
        .takes(TASK_ID, AGENT_ID);
  }

  static Result<NextClaim> claim(Invocation call, Function<Invocation, ClaimOptions> readOptions) {
    String taskId = call.strict("task_id");
    String agentId = call.strictAgentId();
    Checks.id("task_id", taskId);
    ClaimOptions options = readOptions.apply(call);
    return Result.of(
        call.board().worker(call.actingAs(agentId)).take(taskId, options), Payloads::claim);
  }

  private static Result<List<Task>> listTasks(Invocation call) {
    String agentId = call.namesAgent() ? call.qualified(call.strictAgentId()) : null;
    return Result.of(call.queries().readyOutlines(agentId), Payloads::listTasks);
  }

  private static Result<Task> submit(Invocation call) {
    String taskId = call.strict("task_id");
    String agentId = call.strictAgentId();
    String commitHash = Checks.sha1CommitHash("commit_hash", call.strict("commit_hash"));
    String actor = call.actingAs(agentId);
    Checks.id("task_id", taskId);
    Checks.id("agent_id", actor);
    List<Evidence> evidence = EvidenceArgument.readForSubmit(call, taskId);
    return Result.of(call.board().submit(taskId, actor, commitHash, evidence), Payloads::submit);
  }
}
