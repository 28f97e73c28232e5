package dev.agentlaunchpad.board.mcp.internal.catalogue;

import static dev.agentlaunchpad.board.mcp.internal.catalogue.ToolDefinition.Trait.DESTRUCTIVE;
import static dev.agentlaunchpad.board.mcp.internal.catalogue.ToolDefinition.Trait.IDEMPOTENT;
import static dev.agentlaunchpad.board.mcp.internal.catalogue.ToolDefinition.Trait.READ_ONLY;
import static dev.agentlaunchpad.board.mcp.internal.catalogue.ToolDefinition.Trait.RUNS_ALONE;
import static dev.agentlaunchpad.board.mcp.internal.catalogue.ToolDefinition.tool;
import static dev.agentlaunchpad.board.mcp.internal.catalogue.ToolParameter.TASK_ID;
import static dev.agentlaunchpad.board.mcp.internal.catalogue.ToolParameter.flag;
import static dev.agentlaunchpad.board.mcp.internal.catalogue.ToolParameter.string;

import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.mcp.internal.Json;
import dev.agentlaunchpad.board.mcp.internal.Payloads;
import java.util.List;
import okio.Buffer;

/** The tools that work on the board as a whole. */
final class AdminTools {
  static final List<ToolDefinition> ALL =
      List.of(
          tool(
                  "snapshot",
                  "Get the whole board as one JSON document, which restore takes. Its digest is"
                      + " equal for boards in the same logical state. Can be very long.")
              .is(READ_ONLY, RUNS_ALONE)
              .takes(flag("digest_only", "Return only the digest."))
              .runs(AdminTools::snapshot),
          tool("restore", "Replace the whole board with a snapshot, discarding what is there.")
              .is(DESTRUCTIVE, IDEMPOTENT, RUNS_ALONE)
              .takes(
                  ToolParameter.of("snapshot", ToolParameter.Type.OBJECT, "What snapshot returned.")
                      .required())
              .runs(AdminTools::restore),
          tool("populate", "Replace the whole board with a fixture, discarding what is there.")
              .is(DESTRUCTIVE, IDEMPOTENT, RUNS_ALONE)
              .takes(string("fixture", "A name from list_fixtures.").required())
              .runs(AdminTools::populate),
          tool("list_fixtures", "List the ready-made boards that populate can load.")
              .is(READ_ONLY, RUNS_ALONE)
              .runs(call -> ToolReply.whole(Payloads.listFixtures(call.admin().fixtures()))),
          tool("reset", "Discard all work: empty the board, or return it to its tasks file.")
              .is(DESTRUCTIVE, IDEMPOTENT, RUNS_ALONE)
              .runs(AdminTools::reset),
          tool("reap", "Record in the log every lease that has run out. They expire without it.")
              .is(IDEMPOTENT)
              .runs(call -> Payloads.reap(call.admin().reap())),
          tool(
                  "delete_task",
                  "Remove a task; its events stay. Refused under a live lease, with dependents,"
                      + " and for a task of the tasks file.")
              .is(DESTRUCTIVE, IDEMPOTENT)
              .takes(TASK_ID)
              .runs(AdminTools::deleteTask));

  private AdminTools() {}

  private static Object snapshot(ToolCall call) {
    if (call.arguments().flag("digest_only")) {
      return Payloads.digest(call.admin().digest());
    }
    Buffer document = new Buffer();
    call.admin().snapshot(document.outputStream());
    return ToolReply.ofJson(document.readUtf8());
  }

  private static Object restore(ToolCall call) {
    Object snapshot = call.arguments().required("snapshot");
    Buffer document =
        snapshot instanceof String text
            ? new Buffer().writeUtf8(text)
            : Json.bytes(Loose.object("snapshot", snapshot));
    call.admin().restore(document.inputStream());
    return Payloads.digest(call.admin().digest());
  }

  private static Object populate(ToolCall call) {
    String fixture = call.string("fixture");
    call.admin().populate(fixture);
    return Payloads.populate(fixture, call.admin().digest());
  }

  private static Object reset(ToolCall call) {
    call.admin().reset();
    return Payloads.digest(call.admin().digest());
  }

  private static Object deleteTask(ToolCall call) {
    call.admin().deleteTask(call.taskId());
    return Payloads.deleteTask(call.taskId());
  }
}
