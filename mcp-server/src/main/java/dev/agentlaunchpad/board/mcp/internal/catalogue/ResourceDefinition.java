package dev.agentlaunchpad.board.mcp.internal.catalogue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Column;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.operations.Param;
import dev.agentlaunchpad.board.operations.Payloads;
import dev.agentlaunchpad.board.operations.SharedParameters;
import dev.agentlaunchpad.board.runner.Runs;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The resources: what a client is told of each, and what it holds. */
public record ResourceDefinition(String uri, String name, String description) {
  public static final String MIME_TYPE = "application/json";

  private static final String SUMMARY = "taskboard://board/summary";
  private static final String SCHEMA = "taskboard://schema";
  private static final String TASK = "taskboard://task/";

  public static final List<ResourceDefinition> ALL =
      List.of(
          new ResourceDefinition(
              SUMMARY, "board_summary", "Progress, who works on what, and what needs a person."),
          new ResourceDefinition(
              SCHEMA, "schema", "Task fields, statuses, columns, transitions and error codes."),
          new ResourceDefinition(
              TASK + "{task_id}", "task", "One task and its latest history. Encode the id."));

  public boolean isTemplate() {
    return uri.contains("{");
  }

  /** Its entry in {@code resources/list} or {@code resources/templates/list}. */
  public Object listing() {
    Map<String, Object> json = Json.object(isTemplate() ? "uriTemplate" : "uri", uri);
    return Json.with(json, "name", name, "description", description, "mimeType", MIME_TYPE);
  }

  static Optional<Object> content(Board board, String uri) {
    if (uri.equals(SUMMARY)) {
      return Optional.of(Payloads.boardSummary(board.queries().summary(), Runs.of(board).live()));
    }
    if (uri.equals(SCHEMA)) {
      return Optional.of(schema(board));
    }
    return uri.startsWith(TASK) ? task(board, uri.substring(TASK.length())) : Optional.empty();
  }

  private static Optional<Object> task(Board board, String encodedId) {
    String id = decode(encodedId);
    return board
        .queries()
        .find(id)
        .map(task -> Payloads.showTask(task, board.queries().history(id, PageRequest.first())));
  }

  private static String decode(String encodedId) {
    try {
      // A plus sign means a space only in a form, not in a path.
      return URLDecoder.decode(encodedId.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw Checks.invalid("The task id in the URI is badly encoded; write a % sign as %25.");
    }
  }

  private static Object schema(Board board) {
    Map<String, List<String>> columns = new LinkedHashMap<>();
    for (Column column : Column.values()) {
      columns.put(Wire.word(column), new ArrayList<>());
    }
    for (Status status : Status.values()) {
      requireNonNull(columns.get(Wire.word(status.column()))).add(Wire.word(status));
    }
    Map<String, Object> json = Json.object("task", Param.schemaOf(SharedParameters.taskFields()));
    json.put("statuses", Stream.of(Status.values()).map(Wire::word).toList());
    json.put("columns", columns);
    json.putAll(Payloads.listTransitions(board.queries().transitions()));
    json.put("event_types", Stream.of(EventType.values()).map(Wire::word).toList());
    json.put("error_codes", Stream.of(ErrorCode.values()).map(ErrorCode::name).toList());
    return json;
  }
}
