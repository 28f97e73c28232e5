package dev.agentlaunchpad.board.http.internal.web;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.http.internal.Caller;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.mcp.Catalogue;
import dev.agentlaunchpad.board.mcp.Reply;
import dev.agentlaunchpad.board.mcp.ToolSelection;
import dev.agentlaunchpad.board.mcp.internal.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import okio.Buffer;

/** What a person may do from the page. Each action is one of the board's tools. */
final class Actions {
  private static final ToolSelection TOOLS =
      ToolSelection.parse("review,recover,unblock,cancel,comment,add_tasks");

  /** The page's buttons in order, each with the transition that it takes and its tool. */
  private static final List<Step> STEPS =
      List.of(
          new Step("approve", "approve", "review"),
          new Step("reject", "reject", "review"),
          new Step("retry", "recover", "recover"),
          new Step("unblock", "unblock", "unblock"),
          new Step("cancel", "cancel", "cancel"));

  private record Step(String name, String transition, String tool) {}

  private final Board board;
  private final Caller caller;

  Actions(Board board, Caller caller) {
    this.board = board;
    this.caller = caller;
  }

  /** Tells the page which buttons to show. The board checks each call for itself. */
  Object offer() {
    return JsonObject.of("agent", caller.agentId().orElse(null))
        .with("read_only", board.isReadOnly())
        .with("can_add", allows("add_tasks"))
        .with("can_comment", allows("comment"))
        .with("steps", stepsByStatus())
        .build();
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

  private Map<String, List<String>> stepsByStatus() {
    Map<String, List<String>> steps = new LinkedHashMap<>();
    for (Step step : STEPS) {
      board.queries().transitions().stream()
          .filter(row -> row.action().equals(step.transition) && row.condition() == null)
          .filter(row -> allows(step.tool))
          .map(row -> Wire.word(row.from()))
          .distinct()
          .forEach(from -> steps.computeIfAbsent(from, unused -> new ArrayList<>()).add(step.name));
    }
    return steps;
  }

  private boolean allows(String tool) {
    return !board.isReadOnly() && caller.mayUse(tool);
  }

  private static Map<String, ?> parse(Buffer json) {
    try {
      return Loose.object("The body", Json.parse(json));
    } catch (IOException e) {
      throw Checks.invalid("The body is not valid JSON: " + e.getMessage() + ".");
    }
  }
}
