package dev.agentlaunchpad.board.operations;

import static dev.agentlaunchpad.board.operations.Operation.Trait.DESTRUCTIVE;
import static dev.agentlaunchpad.board.operations.Operation.Trait.IDEMPOTENT;
import static dev.agentlaunchpad.board.operations.Operation.Trait.READ_ONLY;
import static dev.agentlaunchpad.board.operations.Operation.Trait.RUNS_ALONE;
import static dev.agentlaunchpad.board.operations.Operation.tool;
import static dev.agentlaunchpad.board.operations.Param.TASK_ID;
import static dev.agentlaunchpad.board.operations.Param.flag;
import static dev.agentlaunchpad.board.operations.Param.string;

import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Loose;
import java.util.List;
import okio.Buffer;

/** The tools that work on the board as a whole. */
final class AdminOperations {
  static final List<Operation> ALL =
      List.of(
          tool(
                  "snapshot",
                  "Get the whole board as one JSON document, which restore takes. Its digest is"
                      + " equal for boards in the same logical state. Can be very long.")
              .is(READ_ONLY, RUNS_ALONE)
              .takes(flag("digest_only", "Return only the digest."))
              .runs(AdminOperations::snapshot),
          tool("restore", "Replace the whole board with a snapshot, discarding what is there.")
              .is(DESTRUCTIVE, IDEMPOTENT, RUNS_ALONE)
              .takes(Param.of("snapshot", Param.Type.OBJECT, "What snapshot returned.").required())
              .runs(AdminOperations::restore),
          tool("populate", "Replace the whole board with a fixture, discarding what is there.")
              .is(DESTRUCTIVE, IDEMPOTENT, RUNS_ALONE)
              .takes(string("fixture", "A name from list_fixtures.").required())
              .runs(AdminOperations::populate),
          tool("list_fixtures", "List the ready-made boards that populate can load.")
              .is(READ_ONLY, RUNS_ALONE)
              .runs(call -> ToolReply.whole(Payloads.listFixtures(call.admin().fixtures()))),
          tool("reset", "Discard all work: empty the board, or return it to its tasks file.")
              .is(DESTRUCTIVE, IDEMPOTENT, RUNS_ALONE)
              .runs(AdminOperations::reset),
          tool("reap", "Record in the log every lease that has run out. They expire without it.")
              .is(IDEMPOTENT)
              .runs(call -> Payloads.reap(call.admin().reap())),
          tool(
                  "delete_task",
                  "Remove a task; its events stay. Refused under a live lease, with dependents,"
                      + " and for a task of the tasks file.")
              .is(DESTRUCTIVE, IDEMPOTENT)
              .takes(TASK_ID)
              .runs(AdminOperations::deleteTask));

  private AdminOperations() {}

  private static Object snapshot(Invocation call) {
    if (call.arguments().flag("digest_only")) {
      return Payloads.digest(call.admin().digest());
    }
    Buffer document = new Buffer();
    call.admin().snapshot(document.outputStream());
    return ToolReply.ofJson(document.readUtf8());
  }

  private static Object restore(Invocation call) {
    Object snapshot = call.arguments().required("snapshot");
    Buffer document =
        snapshot instanceof String text
            ? new Buffer().writeUtf8(text)
            : Json.bytes(Loose.object("snapshot", snapshot));
    call.admin().restore(document.inputStream());
    return Payloads.digest(call.admin().digest());
  }

  private static Object populate(Invocation call) {
    String fixture = call.string("fixture");
    call.admin().populate(fixture);
    return Payloads.populate(fixture, call.admin().digest());
  }

  private static Object reset(Invocation call) {
    call.admin().reset();
    return Payloads.digest(call.admin().digest());
  }

  private static Object deleteTask(Invocation call) {
    call.admin().deleteTask(call.taskId());
    return Payloads.deleteTask(call.taskId());
  }
}
