package dev.agentlaunchpad.board.operations;

import static dev.agentlaunchpad.board.internal.Json.object;
import static dev.agentlaunchpad.board.internal.Json.with;
import static dev.agentlaunchpad.board.internal.Json.withAny;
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
import static dev.agentlaunchpad.board.operations.PayloadParts.each;

import dev.agentlaunchpad.board.Agent;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Brief;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Outcome;
import dev.agentlaunchpad.board.Page;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.Worker;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.ValueType;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Function;

/** The tools with which an agent takes work, keeps it, and finishes it or gives it back. */
public final class WorkerOperations {
  static final String WAIT_SECONDS = "wait_seconds";

  /** Some clients give a call 60 seconds. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(50);

  /** Stands in for the core {@code claim} once any other set is in use. */
  static final Operation<NextClaim> CLAIM_WITH_OPTIONS =
      CoreOperations.claim()
          .takes(SharedParameters.CLAIM_OPTIONS)
          .runs(call -> CoreOperations.claim(call, SharedParameters::claimOptions));

  public static final Operation<Future<NextClaim>> CLAIM_NEXT =
      tool(
              "claim_next",
              "Claim the best ready task for you and get its brief. If you hold a task, you"
                  + " get that one back. With no task, reason is waiting (ask again), no_match"
                  + " (work is left, but not for you), stuck (a person must act) or done.")
          .takes(
              AGENT_ID,
              number(WAIT_SECONDS, "Wait up to this long for work: 0 to 50.").withoutFlag())
          .takes(SharedParameters.CLAIM_OPTIONS)
          .takes(SharedParameters.CLAIM_FILTERS)
          .runs(WorkerOperations::claimNext);

  public static final Operation<Commented<Lease>> RENEW =
      tool("renew", "Extend your lease, counted from now. Call it before lease_expires_at.")
          .takes(TASK_ID, AGENT_ID)
          .takes(
              Param.of(
                  "expected_expires_at",
                  ValueType.TIME,
                  "The expiry you last saw; makes a replay safe."))
          .runs(WorkerOperations::renew);

  public static final Operation<Task> RELEASE =
      tool("release", "Give your task back unfinished. Costs no attempt.")
          .takes(TASK_ID, AGENT_ID, string("note", "What the next worker should know."))
          .takes(strings("wait_for", "Ids of tasks that it has to wait for.").as("--wait-for ID"))
          .runs(
              call ->
                  Result.of(
                      call.worker()
                          .release(
                              call.taskId(),
                              call.optionalString("note"),
                              call.arguments().strings("wait_for")),
                      Payloads::changed));

  public static final Operation<Task> FAIL =
      tool("fail", "Give up your task. Costs an attempt; it reopens if any are left.")
          .takes(TASK_ID, AGENT_ID, string("reason", "What went wrong.").required())
          .runs(
              call ->
                  Result.of(
                      call.worker().fail(call.taskId(), call.string("reason")), Payloads::changed));

  public static final Operation<Task> BLOCK =
      tool("block", "Put your task, or an open one, on hold until a planner unblocks it.")
          .takes(TASK_ID, AGENT_ID, string("reason", "What is needed to go on.").required())
          .runs(
              call ->
                  Result.of(
                      call.worker().block(call.taskId(), call.string("reason")),
                      Payloads::changed));

  public static final Operation<Commented<Outcome>> COMPLETE =
      tool(
              "complete",
              "Finish the task that you hold. It becomes submitted, or in_review if it has"
                  + " gates. made_ready lists the tasks that this freed.")
          .is(IDEMPOTENT)
          .takes(TASK_ID, AGENT_ID)
          .takes(string("summary", "What you did, for those who build on it.").required())
          .takes(SharedParameters.WORK)
          .runs(
              call ->
                  commented(
                      call,
                      call.worker().complete(call.taskId(), SharedParameters.completion(call)),
                      Payloads::outcome));

  public static final Operation<Lease> REVALIDATE =
      tool("revalidate", "Check that your lease is live and the task's git work tree is clean.")
          .is(READ_ONLY, RUNS_ALONE)
          .takes(TASK_ID, AGENT_ID)
          .runs(WorkerOperations::revalidate);

  public static final Operation<Event> COMMENT =
      tool("comment", "Leave a note on any task. Recent ones reach its brief.")
          .takes(TASK_ID, AGENT_ID, string("text", "The note.").required())
          .runs(WorkerOperations::comment);

  public static final Operation<History> SHOW_TASK =
      tool("show_task", "Show all of one task, with its history, newest first.")
          .is(READ_ONLY, RUNS_ALONE)
          .takes(TASK_ID)
          .takes(Clipping.PAGING)
          .runs(WorkerOperations::showTask);

  public static final Operation<Page<Task>> SEARCH_TASKS =
      tool("search_tasks", "Find tasks of any status that meet every filter given, by id.")
          .is(READ_ONLY, RUNS_ALONE)
          .takes(
              string("query", "Words in the id, title, description or labels.").as("WORD..."),
              word("status", Status.values(), "Has this status."),
              string("label", "Has this label.").as("--label NAME"),
              string("kind", "Is of this kind.").as("--kind NAME"),
              string("agent_id", "Held by, submitted by or assigned to this agent.").withoutFlag(),
              string("chain_id", "Is in this chain.").as("--chain-id ID"),
              string("parent", "Is a child of this task.").as("--parent ID"))
          .takes(Clipping.PAGING)
          .runs(WorkerOperations::searchTasks);

  public static final Operation<Agent> REGISTER_AGENT =
      tool("register_agent", "Record what you can do, for claims that name no capabilities.")
          .is(IDEMPOTENT)
          .takes(
              AGENT_ID,
              strings("capabilities", "Replaces your earlier list.")
                  .as("--capability NAME", "What the agent can do.")
                  .required())
          .runs(WorkerOperations::registerAgent);

  static final List<Operation<?>> ALL =
      List.of(
          CLAIM_NEXT,
          RENEW,
          RELEASE,
          FAIL,
          BLOCK,
          COMPLETE,
          REVALIDATE,
          COMMENT,
          SHOW_TASK,
          SEARCH_TASKS,
          REGISTER_AGENT);

  private WorkerOperations() {}

  /** What a holder did, with what others have said since its claim. */
  public record Commented<T>(T value, List<Brief.Note> comments) {}

  public record History(Task task, Page<Event> events) {}

  private static Result<Future<NextClaim>> claimNext(Invocation call) {
    ClaimOptions options = SharedParameters.claimOptions(call);
    Object seconds = call.arguments().optional(WAIT_SECONDS);
    Duration wait = seconds == null ? Duration.ZERO : waitOf(seconds);
    Worker worker = call.worker();
    if (wait.isZero()) {
      NextClaim next = worker.claimNext(options);
      return new Result<>(CompletableFuture.completedFuture(next), () -> Payloads.claimNext(next));
    }
    CompletableFuture<NextClaim> claim = worker.awaitNext(options, wait);
    return new Result<>(claim, () -> new WaitingClaim(worker, claim));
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

  private static Result<Commented<Lease>> renew(Invocation call) {
    Instant expected = call.arguments().optionalTime("expected_expires_at");
    Worker worker = call.worker();
    Lease lease =
        expected == null ? worker.renew(call.taskId()) : worker.renew(call.taskId(), expected);
    return commented(call, lease, Payloads::lease);
  }

  private static <T> Result<Commented<T>> commented(
      Invocation call, T value, Function<T, Map<String, Object>> json) {
    List<Brief.Note> comments = call.worker().newComments(call.taskId());
    return new Result<>(
        new Commented<>(value, comments),
        () -> withAny(json.apply(value), "new_comments", each(comments, PayloadParts::note)));
  }

  private static Result<Lease> revalidate(Invocation call) {
    Lease lease = call.worker().revalidate(call.taskId());
    return new Result<>(lease, () -> with(Payloads.lease(lease), "worktree", lease.worktree()));
  }

  private static Result<Event> comment(Invocation call) {
    Event comment = call.worker().comment(call.taskId(), call.string("text"));
    Map<String, Object> json = object("task_id", comment.taskId(), "sequence", comment.sequence());
    return new Result<>(comment, () -> with(json, "time", Wire.time(comment.time())));
  }

  private static Result<History> showTask(Invocation call) {
    String id = call.taskId();
    PageRequest page = call.page();
    Task task = call.board().status(id);
    Page<Event> events = call.queries().history(id, page);
    return new Result<>(new History(task, events), () -> Payloads.showTask(task, events));
  }

  private static Result<Page<Task>> searchTasks(Invocation call) {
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
    Page<Task> found = call.queries().search(filter, call.page());
    return Result.of(found, page -> Payloads.page("tasks", page, PayloadParts::found));
  }

  private static Result<Agent> registerAgent(Invocation call) {
    Object capabilities = call.arguments().required("capabilities");
    return Result.of(
        call.worker().register(Loose.strings("capabilities", capabilities)), Payloads::agent);
  }
}
