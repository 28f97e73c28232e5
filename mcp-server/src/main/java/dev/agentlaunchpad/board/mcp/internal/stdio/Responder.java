package dev.agentlaunchpad.board.mcp.internal.stdio;

import dev.agentlaunchpad.board.internal.Json;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse.JSONRPCError;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The way to answer one message. Exactly one of its methods is called, once.
 *
 * @param to takes the response, or null for none
 */
record Responder(@Nullable Object id, Consumer<@Nullable Object> to) {
  void result(Object result) {
    to.accept(Json.object("jsonrpc", "2.0", "id", id, "result", result));
  }

  void error(JSONRPCError error) {
    Map<String, Object> json = Json.object("code", error.code(), "message", error.message());
    if (error.data() != null) {
      json.put("data", error.data());
    }
    to.accept(Json.object("jsonrpc", "2.0", "id", id, "error", json));
  }

  void nothing() {
    to.accept(null);
  }
}
