package dev.agentlaunchpad.board.mcp;

import dev.agentlaunchpad.board.mcp.internal.Json;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse.JSONRPCError;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import okio.Buffer;
import org.jspecify.annotations.Nullable;

/** The one writer to the client. Messages gather until {@link #flush}; any thread may send. */
final class Outbox {
  private static final int MOST_HELD = 64 * 1024;

  private final OutputStream out;
  private final Buffer held = new Buffer();
  private boolean isBroken;

  Outbox(OutputStream out) {
    this.out = out;
  }

  void result(Object id, Object result) {
    send(Json.object("jsonrpc", "2.0", "id", id, "result", result));
  }

  void error(@Nullable Object id, int code, String message, @Nullable Object data) {
    Map<String, @Nullable Object> error = Json.object("code", code, "message", message);
    if (data != null) {
      error.put("data", data);
    }
    send(Json.object("jsonrpc", "2.0", "id", id, "error", error));
  }

  void error(@Nullable Object id, JSONRPCError error) {
    error(id, error.code(), error.message(), error.data());
  }

  private synchronized void send(Object message) {
    Buffer line = Json.bytes(message).writeByte('\n');
    held.write(line, line.size());
    if (held.size() > MOST_HELD) {
      flush();
    }
  }

  /** Writes what has gathered. Once that fails, the client is gone and messages are dropped. */
  synchronized void flush() {
    try {
      if (!isBroken && held.size() > 0) {
        held.writeTo(out);
        out.flush();
      }
    } catch (IOException e) {
      isBroken = true;
    } finally {
      held.clear();
    }
  }

  synchronized boolean isBroken() {
    return isBroken;
  }
}
