package dev.agentlaunchpad.board.operations;

import static dev.agentlaunchpad.board.internal.Json.object;
import static dev.agentlaunchpad.board.operations.Operation.Trait.DESTRUCTIVE;
import static dev.agentlaunchpad.board.operations.Operation.Trait.IDEMPOTENT;
import static dev.agentlaunchpad.board.operations.Operation.Trait.READ_ONLY;
import static dev.agentlaunchpad.board.operations.Operation.Trait.RUNS_ALONE;
import static dev.agentlaunchpad.board.operations.Operation.tool;
import static dev.agentlaunchpad.board.operations.Param.TASK_ID;
import static dev.agentlaunchpad.board.operations.Param.flag;
import static dev.agentlaunchpad.board.operations.Param.string;
import static dev.agentlaunchpad.board.operations.PayloadParts.each;

import dev.agentlaunchpad.board.Admin;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.ValueType;
import java.util.List;
import okio.Buffer;

/** The tools that work on the board as a whole. */
public final class AdminOperations {
  public static final Operation<String> SNAPSHOT =
      tool(
              "snapshot",
              "Get the whole board as one JSON document, which restore takes. Its digest is"
                  + " equal for boards in the same logical state. Can be very long.")
          .is(READ_ONLY, RUNS_ALONE)
          .takes(flag("digest_only", "Return only the digest."))
          .runs(AdminOperations::snapshot);

  public static final Operation<Admin> RESTORE =
      tool("restore", "Replace the whole board with a snapshot, discarding what is there.")
          .is(DESTRUCTIVE, IDEMPOTENT, RUNS_ALONE)
          .takes(Param.of("snapshot", ValueType.OBJECT, "What snapshot returned.").required())
          .runs(AdminOperations::restore);

  public static final Operation<String> POPULATE =
      tool("populate", "Replace the whole board with a fixture, discarding what is there.")
          .is(DESTRUCTIVE, IDEMPOTENT, RUNS_ALONE)
          .takes(
              string("fixture", "A name from list_fixtures.")
                  .as("NAME", "One of those that `taskboard fixtures` lists.")
                  .required())
          .runs(AdminOperations::populate);

  public static final Operation<List<String>> LIST_FIXTURES =
      tool("list_fixtures", "List the ready-made boards that populate can load.")
          .is(READ_ONLY, RUNS_ALONE, Operation.Trait.NEVER_CLIPPED)
          .runs(call -> Result.of(call.admin().fixtures(), names -> object("fixtures", names)));

  public static final Operation<Admin> RESET =
      tool("reset", "Discard all work: empty the board, or return it to its tasks file.")
          .is(DESTRUCTIVE, IDEMPOTENT, RUNS_ALONE)
          .runs(AdminOperations::reset);

  public static final Operation<List<Task>> REAP =
      tool("reap", "Record in the log every lease that has run out. They expire without it.")
          .is(IDEMPOTENT)
          .runs(AdminOperations::reap);

  public static final Operation<String> DELETE_TASK =
      tool(
              "delete_task",
              "Remove a task; its events stay. Refused under a live lease, with dependents,"
                  + " and for a task of the tasks file.")
          .is(DESTRUCTIVE, IDEMPOTENT)
          .takes(TASK_ID)
          .runs(AdminOperations::deleteTask);

  static final List<Operation<?>> ALL =
      List.of(SNAPSHOT, RESTORE, POPULATE, LIST_FIXTURES, RESET, REAP, DELETE_TASK);

  private AdminOperations() {}

  private static Result<String> snapshot(Invocation call) {
    if (call.arguments().flag("digest_only")) {
      return Result.of(call.admin().digest(), Payloads::digest);
    }
    Buffer document = new Buffer();
    call.admin().snapshot(document.outputStream());
    return Result.of(document.readUtf8(), ToolReply::ofJson);
  }

  private static Result<Admin> restore(Invocation call) {
    Object snapshot = call.arguments().required("snapshot");
    Buffer document =
        snapshot instanceof String text
            ? new Buffer().writeUtf8(text)
            : Json.bytes(Loose.object("snapshot", snapshot));
    call.admin().restore(document.inputStream());
    return Result.of(call.admin(), admin -> Payloads.digest(admin.digest()));
  }

  private static Result<String> populate(Invocation call) {
    String fixture = call.string("fixture");
    call.admin().populate(fixture);
    return new Result<>(fixture, () -> object("fixture", fixture, "digest", call.admin().digest()));
  }

  private static Result<Admin> reset(Invocation call) {
    call.admin().reset();
    return Result.of(call.admin(), admin -> Payloads.digest(admin.digest()));
  }

  private static Result<String> deleteTask(Invocation call) {
    call.admin().deleteTask(call.taskId());
    return Result.of(call.taskId(), id -> object("task_id", id, "deleted", true));
  }

  private static Result<List<Task>> reap(Invocation call) {
    return Result.of(
        call.admin().reap(), tasks -> object("reaped", each(tasks, Payloads::changed)));
  }
}
