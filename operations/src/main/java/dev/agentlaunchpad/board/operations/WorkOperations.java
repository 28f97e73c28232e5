package dev.agentlaunchpad.board.operations;

import static dev.agentlaunchpad.board.operations.Operation.Trait.DESTRUCTIVE;
import static dev.agentlaunchpad.board.operations.Operation.Trait.IDEMPOTENT;
import static dev.agentlaunchpad.board.operations.Operation.Trait.NEVER_CLIPPED;
import static dev.agentlaunchpad.board.operations.Operation.Trait.OPERATOR_ONLY;
import static dev.agentlaunchpad.board.operations.Operation.Trait.READ_ONLY;
import static dev.agentlaunchpad.board.operations.Operation.Trait.RUNS_ALONE;
import static dev.agentlaunchpad.board.operations.Operation.tool;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.Leftover;
import dev.agentlaunchpad.board.runner.Project;
import dev.agentlaunchpad.board.runner.TaskDiff;
import dev.agentlaunchpad.board.runner.TaskLog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The tools of the planner set that reach what runs have left on this machine. */
public final class WorkOperations {
  /** Under this key a command gives the {@link Project} of its own folder and variables. */
  public static final String PROJECT = "project";

  /** With JSON's escapes, this stays near the size at which some clients cut a reply. */
  private static final int LOG_BYTES = 6 << 10;

  public static final Operation<TaskLog> TASK_LOG =
      tool("task_log", "Read what a task's agents said and did.")
          .is(READ_ONLY, RUNS_ALONE, NEVER_CLIPPED, OPERATOR_ONLY)
          .takes(Param.TASK_ID, Clipping.CURSOR, Param.flag("raw", "As the programs printed it."))
          .runs(WorkOperations::log);

  public static final Operation<Optional<TaskDiff>> TASK_DIFF =
      tool("task_diff", "Show a task's current change.")
          .is(READ_ONLY, RUNS_ALONE, OPERATOR_ONLY)
          .takes(Param.TASK_ID, Clipping.FULL)
          .runs(
              call ->
                  Result.of(io(() -> project(call).diff(call.taskId())), WorkOperations::diffJson));

  public static final Operation<List<Leftover>> CLEAN =
      tool("clean", "Remove idle workspaces and finished tasks' branches.")
          .is(DESTRUCTIVE, IDEMPOTENT, RUNS_ALONE, NEVER_CLIPPED, OPERATOR_ONLY)
          .runs(call -> Result.of(io(project(call)::clean), WorkOperations::cleanJson));

  static final List<Operation<?>> ALL = List.of(TASK_LOG, TASK_DIFF, CLEAN);

  /** Work on the project's files. */
  public interface OnDisk<T> {
    /** Does it. */
    T get() throws IOException;
  }

  private WorkOperations() {}

  private static Result<TaskLog> log(Invocation call) {
    String id = call.taskId();
    String cursor = requireNonNullElse(call.optionalString("cursor"), "");
    TaskLog log =
        io(() -> call.arguments().flag("raw") ? project(call).rawLog(id) : project(call).log(id));
    return new Result<>(log, () -> logJson(io(() -> log.read(cursor, LOG_BYTES))));
  }

  private static Object logJson(TaskLog.Part part) {
    return Json.object(
        "lines", part.lines(), "next_cursor", part.cursor(), "has_more", part.hasMore());
  }

  private static Object diffJson(Optional<TaskDiff> change) {
    return Json.object(
        "stage", change.map(found -> Wire.word(found.stage())).orElse(null),
        "files",
            change.stream()
                .flatMap(found -> found.diff().files().stream())
                .map(Payloads::changedFile)
                .toList(),
        "total_files", change.map(found -> found.diff().totalFiles()).orElse(0));
  }

  private static Object cleanJson(List<Leftover> found) {
    List<Object> removed = new ArrayList<>();
    List<Object> kept = new ArrayList<>();
    for (Leftover item : found) {
      if (item.keptBecause() == null) {
        removed.add(item.name());
      } else {
        kept.add(Json.object("name", item.name(), "reason", item.keptBecause()));
      }
    }
    return Json.object("removed", removed, "kept", kept);
  }

  private static Project project(Invocation call) {
    return call.sent().get(PROJECT) instanceof Project given ? given : Project.of(call.board());
  }

  /** Turns a failure of git or of the disk into a refusal that names it. */
  public static <T> T io(OnDisk<T> work) {
    try {
      return work.get();
    } catch (IOException e) {
      throw new BoardException(
          ErrorCode.GIT_ERROR, "The project's files cannot be used: " + e.getMessage(), e);
    }
  }
}
