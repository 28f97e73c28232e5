package dev.agentlaunchpad.board.http.internal.web;

import dev.agentlaunchpad.board.BlockCause;
import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Column;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.http.internal.Caller;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.mcp.Catalogue;
import dev.agentlaunchpad.board.mcp.Reply;
import dev.agentlaunchpad.board.mcp.ToolSelection;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import okio.Buffer;

/** What a person may do from the page. Each action is one of the board's tools. */
final class Actions {
  private static final ToolSelection TOOLS =
      ToolSelection.parse(
          "review,recover,unblock,revoke,update_task,assign,redo,cancel,comment,add_tasks");

  /** The page's buttons, in order. */
  private static final List<Step> STEPS =
      List.of(
          // Only a runner passes the other gates, as nobody is to land work by approving it.
          new Step("approve", "review", task -> task.gate() == Gate.REVIEW && isFree(task)),
          new Step("reject", "review", task -> task.gate() != null && isFree(task)),
          new Step(
              "retry",
              "recover",
              task -> task.status() == Status.FAILED || task.status() == Status.EXPIRED),
          new Step("accept", "unblock", Actions::isFiled),
          new Step("unblock", "unblock", task -> task.status() == Status.BLOCKED && !isFiled(task)),
          new Step("revoke", "revoke", task -> !isFree(task) && !isLanding(task)),
          new Step("edit", "update_task", task -> isInBacklog(task) && !task.isFromTasksFile()),
          new Step("assign", "assign", task -> isInBacklog(task) && task.isFromTasksFile()),
          new Step("redo", "redo", task -> task.status().isFinal()),
          new Step("cancel", "cancel", task -> !task.status().isFinal() && !isLanding(task)));

  private record Step(String name, String tool, Predicate<Task> fits) {}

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
        .with("can_comment", allows("comment"));
  }

  Reply run(String tool, Buffer arguments) {
    caller.require(tool);
    Catalogue catalogue = Catalogue.of(board, TOOLS);
    return caller
        .agentId()
        .map(catalogue::pinnedTo)
        .orElse(catalogue)
        .call(tool, parse(arguments))
        .join();
  }

  /** The buttons to show for this task. */
  List<String> stepsFor(Task task) {
    return STEPS.stream()
        .filter(step -> step.fits.test(task) && allows(step.tool))
        .map(Step::name)
        .toList();
  }

  private static boolean isFree(Task task) {
    return task.lease() == null;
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
