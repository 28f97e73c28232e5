package dev.agentlaunchpad.board.operations;

import static dev.agentlaunchpad.board.operations.Operation.Trait.IDEMPOTENT;
import static dev.agentlaunchpad.board.operations.Operation.Trait.READ_ONLY;
import static dev.agentlaunchpad.board.operations.Operation.Trait.RUNS_ALONE;
import static dev.agentlaunchpad.board.operations.Operation.tool;
import static dev.agentlaunchpad.board.operations.Param.AGENT_ID;
import static dev.agentlaunchpad.board.operations.Param.TASK_ID;
import static dev.agentlaunchpad.board.operations.Param.number;
import static dev.agentlaunchpad.board.operations.Param.string;
import static dev.agentlaunchpad.board.operations.Param.strings;
import static dev.agentlaunchpad.board.operations.Param.word;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Outcome;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.Worker;
import dev.agentlaunchpad.board.internal.Loose;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** The tools with which an agent takes work, keeps it, and finishes it or gives it back. */
final class WorkerOperations {
  static final String WAIT_SECONDS = "wait_seconds";

  /** Some clients give a call 60 seconds. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(50);

  /** Stands in for the core {@code claim} once any other set is in use. */
  static final Operation CLAIM_WITH_OPTIONS =
      CoreOperations.claim()
          .takes(SharedParameters.CLAIM_OPTIONS)
          .runs(call -> CoreOperations.claim(call, SharedParameters::claimOptions));

  static final List<Operation> ALL =
      List.of(
          tool(
                  "claim_next",
                  "Claim the best ready task for you and get its brief. If you hold a task, you"
                      + " get that one back. With no task, reason is waiting (ask again), no_match"
                      + " (work is left, but not for you), stuck (a person must act) or done.")
              .takes(AGENT_ID, number(WAIT_SECONDS, "Wait up to this long for work: 0 to 50."))
              .takes(SharedParameters.CLAIM_OPTIONS)
              .takes(SharedParameters.CLAIM_FILTERS)
              .runs(WorkerOperations::claimNext),
          tool("renew", "Extend your lease, counted from now. Call it before lease_expires_at.")
              .takes(TASK_ID, AGENT_ID)
              .takes(string("expected_expires_at", "The expiry you last saw; makes a replay safe."))
              .runs(WorkerOperations::renew),
          tool("release", "Give your task back unfinished. Costs no attempt.")
              .takes(TASK_ID, AGENT_ID, string("note", "What the next worker should know."))
              .takes(strings("wait_for", "Ids of tasks that it has to wait for."))
              .runs(WorkerOperations::release),
          tool("fail", "Give up your task. Costs an attempt; it reopens if any are left.")
              .takes(TASK_ID, AGENT_ID, string("reason", "What went wrong.").required())
              .runs(WorkerOperations::fail),
          tool("block", "Put your task, or an open one, on hold until a planner unblocks it.")
              .takes(TASK_ID, AGENT_ID, string("reason", "What is needed to go on.").required())
              .runs(WorkerOperations::block),
          tool(
                  "complete",
                  "Finish the task that you hold. It becomes submitted, or in_review if it has"
                      + " gates. made_ready lists the tasks that this freed.")
              .is(IDEMPOTENT)
              .takes(TASK_ID, AGENT_ID)
              .takes(string("summary", "What you did, for those who build on it.").required())
              .takes(SharedParameters.WORK)
              .runs(WorkerOperations::complete),
          tool("revalidate", "Check that your lease is live and the task's git work tree is clean.")
              .is(READ_ONLY, RUNS_ALONE)
              .takes(TASK_ID, AGENT_ID)
              .runs(call -> Payloads.revalidate(call.worker().revalidate(call.taskId()))),
          tool("comment", "Leave a note on any task. Recent ones reach its brief.")
              .takes(TASK_ID, AGENT_ID, string("text", "The note.").required())
              .runs(WorkerOperations::comment),
          tool("show_task", "Show all of one task, with its history, newest first.")
              .is(READ_ONLY, RUNS_ALONE)
              .takes(TASK_ID)
              .takes(Clipping.PAGING)
              .runs(WorkerOperations::showTask),
          tool("search_tasks", "Find tasks of any status that meet every filter given, by id.")
              .is(READ_ONLY, RUNS_ALONE)
              .takes(
                  string("query", "Words in the id, title, description or labels."),
                  word("status", Status.values(), "Has this status."),
                  string("label", "Has this label."),
                  string("kind", "Is of this kind."),
                  string("agent_id", "Held by, submitted by or assigned to this agent."),
                  string("chain_id", "Is in this chain."),
                  string("parent", "Is a child of this task."))
              .takes(Clipping.PAGING)
              .runs(WorkerOperations::searchTasks),
          tool("register_agent", "Record what you can do, for claims that name no capabilities.")
              .is(IDEMPOTENT)
              .takes(AGENT_ID, strings("capabilities", "Replaces your earlier list.").required())
              .runs(WorkerOperations::registerAgent));

  private WorkerOperations() {}

  private static Object claimNext(Invocation call) {
    ClaimOptions options = SharedParameters.claimOptions(call);
    Object seconds = call.arguments().optional(WAIT_SECONDS);
    Duration wait = seconds == null ? Duration.ZERO : waitOf(seconds);
    Worker worker = call.worker();
    return wait.isZero()
        ? Payloads.claimNext(worker.claimNext(options))
        : new WaitingClaim(worker, worker.awaitNext(options, wait));
  }

  private static Duration waitOf(Object seconds) {
    try {
      Duration wait = Loose.seconds(WAIT_SECONDS, seconds);
      if (wait.compareTo(LONGEST_WAIT) <= 0) {
        return wait;
      }
    } catch (BoardException e) {
      // Its message gives the board's limit on a duration; the one below gives this tool's.
    }
    throw Loose.wrongType(WAIT_SECONDS, "a number from 0 to 50", seconds);
  }

  private static Object renew(Invocation call) {
    Instant expected = call.arguments().optionalTime("expected_expires_at");
    Worker worker = call.worker();
    Lease lease =
        expected == null ? worker.renew(call.taskId()) : worker.renew(call.taskId(), expected);
    return Payloads.withNewComments(Payloads.lease(lease), worker.newComments(call.taskId()));
  }

  private static Object release(Invocation call) {
    List<String> waitFor = call.arguments().strings("wait_for");
    return Payloads.changed(
        call.worker().release(call.taskId(), call.optionalString("note"), waitFor));
  }

  private static Object fail(Invocation call) {
    return Payloads.changed(call.worker().fail(call.taskId(), call.string("reason")));
  }

  private static Object block(Invocation call) {
    return Payloads.changed(call.worker().block(call.taskId(), call.string("reason")));
  }

  private static Object complete(Invocation call) {
    Worker worker = call.worker();
    Outcome outcome = worker.complete(call.taskId(), SharedParameters.completion(call));
    return Payloads.withNewComments(Payloads.outcome(outcome), worker.newComments(call.taskId()));
  }

  private static Object comment(Invocation call) {
    return Payloads.comment(call.worker().comment(call.taskId(), call.string("text")));
  }

  private static Object showTask(Invocation call) {
    String id = call.taskId();
    return Clipping.page(
        call, page -> Payloads.showTask(call.board().status(id), call.queries().history(id, page)));
  }

  private static Object searchTasks(Invocation call) {
    TaskFilter filter =
        TaskFilter.builder()
            .query(call.optionalString("query"))
            .status(call.arguments().optionalWord("status", Status.class))
            .label(call.optionalString("label"))
            .kind(call.optionalString("kind"))
            .agentId(call.optionalString("agent_id"))
            .chainId(call.optionalString("chain_id"))
            .parent(call.optionalString("parent"))
            .build();
    return Clipping.page(call, page -> Payloads.searchTasks(call.queries().search(filter, page)));
  }

  private static Object registerAgent(Invocation call) {
    Object capabilities = call.arguments().required("capabilities");
    return Payloads.agent(call.worker().register(Loose.strings("capabilities", capabilities)));
  }
}
