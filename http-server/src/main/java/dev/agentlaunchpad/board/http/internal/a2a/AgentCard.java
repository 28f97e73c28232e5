package dev.agentlaunchpad.board.http.internal.a2a;

import static dev.agentlaunchpad.board.internal.Json.object;
import static dev.agentlaunchpad.board.internal.Json.with;

import dev.agentlaunchpad.board.mcp.Catalogue;
import java.util.List;
import java.util.Map;

/**
 * The agent card.
 *
 * @param url where the endpoint is, for JSON-RPC and as the base of the REST routes
 */
record AgentCard(String url, boolean hasPush, boolean needsToken, boolean isReadOnly) {
  private static final String SCHEME = "bearer";

  /** The card of 0.3 has the keys of 1.0 too, for clients that ask without naming a version. */
  Map<String, Object> toJson(Version version) {
    boolean older = version == Version.V0_3;
    Map<String, Object> card = object("name", "Taskboard", "description", description());
    card.put("version", Catalogue.version());
    card.put(
        "supportedInterfaces",
        List.of(
            binding("JSONRPC", Version.V1_0),
            binding("HTTP+JSON", Version.V1_0),
            binding("JSONRPC", Version.V0_3)));
    card.put("capabilities", object("streaming", true, "pushNotifications", hasPush));
    card.put("defaultInputModes", List.of("text/plain"));
    card.put("defaultOutputModes", List.of("text/plain", "application/json"));
    card.put("skills", List.of(isReadOnly ? following() : delegating()));
    if (older) {
      with(card, "protocolVersion", "0.3.0", "url", url, "preferredTransport", "JSONRPC");
    }
    if (needsToken) {
      Map<String, Object> scheme = object("httpAuthSecurityScheme", Map.of("scheme", "Bearer"));
      card.put("securitySchemes", Map.of(SCHEME, scheme));
      card.put(
          "securityRequirements",
          List.of(Map.of("schemes", Map.of(SCHEME, Map.of("list", List.of())))));
      if (older) {
        with(scheme, "type", "http", "scheme", "Bearer");
        card.put("security", List.of(Map.of(SCHEME, List.of())));
      }
    }
    return card;
  }

  private String description() {
    return "A board from which coding agents claim tasks and hand in their work."
        + (isReadOnly ? " This server is read-only and takes no messages." : "");
  }

  private Map<String, Object> binding(String name, Version version) {
    return object("url", url, "protocolBinding", name, "protocolVersion", version.number());
  }

  private static Map<String, Object> delegating() {
    Map<String, Object> skill =
        skill(
            "delegate-task",
            "Delegate a task",
            "Puts the message on the board as a task, titled by its first line, and returns the"
                + " summary, commit, evidence and files of the agent that does it. Metadata may set"
                + " priority (1 is the most urgent), capabilities and depends_on (task ids).");
    skill.put("examples", List.of("Fix the parser\nIt drops the last line of a file."));
    return skill;
  }

  private static Map<String, Object> following() {
    return skill("follow-tasks", "Follow tasks", "Lists, gets and streams the board's tasks.");
  }

  private static Map<String, Object> skill(String id, String name, String description) {
    return object(
        "id", id, "name", name, "description", description, "tags", List.of("tasks", "coding"));
  }
}
