package dev.agentlaunchpad.board.http.internal.web;

import static dev.agentlaunchpad.board.operations.PlannerOperations.ADD_TASKS;
import static dev.agentlaunchpad.board.operations.PlannerOperations.ASSIGN;
import static dev.agentlaunchpad.board.operations.PlannerOperations.REDO;
import static dev.agentlaunchpad.board.operations.PlannerOperations.REVERT;
import static dev.agentlaunchpad.board.operations.PlannerOperations.UPDATE_TASK;
import static dev.agentlaunchpad.board.operations.RunOperations.PAUSE;
import static dev.agentlaunchpad.board.operations.RunOperations.RESUME;
import static dev.agentlaunchpad.board.operations.SteeringOperations.BLOCK_TASKS;
import static dev.agentlaunchpad.board.operations.SteeringOperations.CANCEL;
import static dev.agentlaunchpad.board.operations.SteeringOperations.RECOVER;
import static dev.agentlaunchpad.board.operations.SteeringOperations.REVIEW;
import static dev.agentlaunchpad.board.operations.SteeringOperations.REVOKE;
import static dev.agentlaunchpad.board.operations.SteeringOperations.UNBLOCK;
import static dev.agentlaunchpad.board.operations.WorkerOperations.COMMENT;
import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.BlockCause;
import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Column;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.http.internal.Caller;
import dev.agentlaunchpad.board.http.internal.JsonObject;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.operations.AgentNames;
import dev.agentlaunchpad.board.operations.Invocation;
import dev.agentlaunchpad.board.operations.Operation;
import dev.agentlaunchpad.board.operations.Param;
import dev.agentlaunchpad.board.operations.ToolReply;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import okio.Buffer;
import org.jspecify.annotations.Nullable;

/** What a person may do from the page. Each action is one of the board's tools. */
final class Actions {
  /** The page's buttons, in order. */
  private static final List<Step> STEPS =
      List.of(
          // Only a runner passes the other gates, as nobody is to land work by approving it.
          new Step("approve", REVIEW, task -> task.gate() == Gate.REVIEW && isFree(task)),
          new Step("reject", REVIEW, task -> task.gate() != null && isFree(task)),
          new Step(
              "retry",
              RECOVER,
              task -> task.status() == Status.FAILED || task.status() == Status.EXPIRED),
          new Step("accept", UNBLOCK, Actions::isFiled),
          new Step("unblock", UNBLOCK, task -> task.status() == Status.BLOCKED && !isFiled(task)),
          new Step("stop", BLOCK_TASKS, Actions::isUnderWay),
          new Step("revoke", REVOKE, task -> !isFree(task) && !isLanding(task)),
          new Step("edit", UPDATE_TASK, task -> isInBacklog(task) && !task.isFromTasksFile()),
          new Step("assign", ASSIGN, task -> isInBacklog(task) && task.isFromTasksFile()),
          new Step("redo", REDO, task -> task.status().isFinal()),
          new Step("revert", REVERT, Actions::hasCommit),
          new Step("cancel", CANCEL, task -> !task.status().isFinal() && !isLanding(task)));

  private static final List<Operation<?>> OPERATIONS =
      Stream.concat(
              Stream.of(ADD_TASKS, COMMENT, PAUSE, RESUME), STEPS.stream().map(Step::operation))
          .toList();

  /** These leave their task as it is, so its revision does not stop a second try. */
  private static final List<Operation<?>> REPEATABLE = List.of(COMMENT, REDO);

  private record Step(String name, Operation<?> operation, Predicate<Task> fits) {}

  private final Board board;
  private final Caller caller;

  Actions(Board board, Caller caller) {
    this.board = board;
    this.caller = caller;
  }

  /** Tells the page what to offer. The board checks each call for itself. */
  JsonObject offer() {
    return JsonObject.of("agent", caller.agentId().orElse(null))
        .with("read_only", board.isReadOnly())
        .with("can_add", allows("add_tasks"))
        .with("can_pause", allows("pause"))
        .with("can_resume", allows("resume"))
        .with("can_comment", allows("comment"));
  }

  /** The key is the same for each try of one request. */
  ToolReply run(String tool, Buffer arguments, @Nullable String key) {
    caller.require(tool);
    Operation<?> operation =
        OPERATIONS.stream()
            .filter(offered -> offered.name().equals(tool))
            .findFirst()
            .orElseThrow(
                () -> new BoardException(ErrorCode.FORBIDDEN, "The page has no such action."));
    AgentNames names = new AgentNames(caller.agentId().orElse(null), null, "");
    Invocation call =
        new Invocation(
            board, operation.alsoTaking(Param.EXPECTED_REVISION), parse(arguments), names);
    try {
      return call.present(
          key != null && REPEATABLE.contains(operation)
              ? IdempotencyKeys.once(board, key, call::run)
              : call.run());
    } catch (RuntimeException e) {
      // The page adds one task, so its place in the batch says nothing.
      boolean hasPlace = operation.equals(ADD_TASKS) && e.getCause() instanceof BoardException;
      return ToolReply.failure(hasPlace ? requireNonNull(e.getCause()) : e);
    }
  }

  /** The buttons to show for this task. */
  List<String> stepsFor(Task task) {
    return STEPS.stream()
        .filter(step -> step.fits.test(task) && allows(step.operation.name()))
        .map(Step::name)
        .toList();
  }

  private static boolean isFree(Task task) {
    return task.lease() == null;
  }

  /** Work that waits for a review goes nowhere by itself. */
  private static boolean isUnderWay(Task task) {
    return isFree(task) ? task.gate() != null && task.gate() != Gate.REVIEW : !isLanding(task);
  }

  private static boolean hasCommit(Task task) {
    Submission work = task.submission();
    return task.status() == Status.SUBMITTED && work != null && work.commitHash() != null;
  }

  private static boolean isLanding(Task task) {
    return task.gate() == Gate.LAND && !isFree(task);
  }

  private static boolean isInBacklog(Task task) {
    return task.status().column() == Column.BACKLOG;
  }

  private static boolean isFiled(Task task) {
    return task.blockCause() == BlockCause.FILED;
  }

  private boolean allows(String tool) {
    return !board.isReadOnly() && caller.mayUse(tool);
  }

  private static Map<String, ?> parse(Buffer json) {
    try {
      return Loose.object("The body", JsonTree.parseRequest(json));
    } catch (IOException e) {
      throw Checks.invalid("The body is not valid JSON: " + e.getMessage() + ".");
    }
  }
}
