package dev.agentlaunchpad.board.mcp.internal.protocol;

import static dev.agentlaunchpad.board.internal.Json.object;
import static dev.agentlaunchpad.board.internal.Json.with;

import io.modelcontextprotocol.spec.McpSchema.ClientCapabilities;
import io.modelcontextprotocol.spec.McpSchema.Implementation;
import io.modelcontextprotocol.spec.McpSchema.InitializeRequest;
import io.modelcontextprotocol.spec.McpSchema.InitializeResult;
import io.modelcontextprotocol.spec.McpSchema.ServerCapabilities;
import java.util.Map;

/** The SDK's values of {@code initialize} from and to JSON, without loading its mapper. */
public final class Handshake {
  private Handshake() {}

  /** As in the SDK, a client need not say who it is or what it can do. */
  public static InitializeRequest read(Map<?, ?> params) {
    Map<?, ?> client = objectAt(params, "clientInfo");
    Map<?, ?> offered = objectAt(params, "capabilities");
    ClientCapabilities.Builder capabilities = ClientCapabilities.builder();
    if (offered.containsKey("roots")) {
      capabilities.roots(Boolean.TRUE.equals(objectAt(offered, "roots").get("listChanged")));
    }
    if (offered.containsKey("sampling")) {
      capabilities.sampling();
    }
    if (offered.containsKey("elicitation")) {
      capabilities.elicitation();
    }
    return InitializeRequest.builder(
            Methods.requiredString(params, "protocolVersion"),
            capabilities.build(),
            Implementation.builder(textAt(client, "name"), textAt(client, "version")).build())
        .build();
  }

  public static Map<String, Object> write(InitializeResult result) {
    Map<String, Object> json = object("protocolVersion", result.protocolVersion());
    with(json, "capabilities", write(result.capabilities()), "instructions", result.instructions());
    return with(json, "serverInfo", write(result.serverInfo()));
  }

  static Object write(Implementation server) {
    return object("name", server.name(), "version", server.version());
  }

  static Object write(ServerCapabilities capabilities) {
    Map<String, Object> json = object();
    if (capabilities.tools() != null) {
      json.put("tools", object());
    }
    if (capabilities.resources() != null) {
      json.put("resources", object());
    }
    if (capabilities.prompts() != null) {
      json.put("prompts", object());
    }
    return json;
  }

  private static Map<?, ?> objectAt(Map<?, ?> object, String key) {
    return object.get(key) instanceof Map<?, ?> inner ? inner : Map.of();
  }

  private static String textAt(Map<?, ?> object, String key) {
    return object.get(key) instanceof String text && !text.isBlank() ? text : "unknown";
  }
}
