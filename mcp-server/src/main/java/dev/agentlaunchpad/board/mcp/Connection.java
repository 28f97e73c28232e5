package dev.agentlaunchpad.board.mcp;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.mcp.internal.Json;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import javax.inject.Inject;
import okio.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * Reads one client's messages and routes them. Tool calls go to the {@link CallQueue}, because the
 * SDK's session can neither batch nor cancel them; other requests go to the {@link Session}, unless
 * they are of the {@link ModernRevision}, which has none.
 */
final class Connection implements LineReader.Listener {
  private final LineReader lines;
  private final Methods methods;
  private final CallQueue calls;
  private final Session session;
  private final Outbox outbox;

  @Inject
  Connection(LineReader lines, Methods methods, CallQueue calls, Session session, Outbox outbox) {
    this.lines = lines;
    this.methods = methods;
    this.calls = calls;
    this.session = session;
    this.outbox = outbox;
  }

  void run() {
    try {
      lines.read(this);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      calls.finish();
      outbox.flush();
    }
  }

  @Override
  public boolean onIdle() {
    calls.runQueued();
    outbox.flush();
    return !outbox.isBroken();
  }

  @Override
  public void onLongLine() {
    refuse(null, ErrorCodes.INVALID_REQUEST, "The request is longer than the limit of 16 MiB.");
    outbox.flush();
  }

  @Override
  public void onLine(Buffer line) {
    long bytes = line.size();
    if (outbox.isBroken() || isBlank(line)) {
      return;
    }
    Object message;
    try {
      message = Json.parse(line);
    } catch (IOException e) {
      String cause = Wire.clip(String.valueOf(e.getMessage()), 200);
      refuse(null, ErrorCodes.PARSE_ERROR, cause + ". Send one JSON object a line.");
      return;
    }
    if (message instanceof Map<?, ?> object) {
      route(object, bytes);
    } else {
      refuse(null, ErrorCodes.INVALID_REQUEST, "Send one JSON object a line, and no batch.");
    }
  }

  /** Looks at the bytes where they are, as a line may be a good part of the heap. */
  private static boolean isBlank(Buffer line) {
    try (Buffer.UnsafeCursor cursor = line.readUnsafe()) {
      while (cursor.next() != -1) {
        for (int i = cursor.start; i < cursor.end; i++) {
          if (!Character.isWhitespace(requireNonNull(cursor.data)[i])) {
            return false;
          }
        }
      }
    }
    return true;
  }

  private void route(Map<?, ?> message, long bytes) {
    Object sentId = message.get("id");
    Object id = sentId instanceof String || sentId instanceof Number ? sentId : null;
    Map<?, ?> params = message.get("params") instanceof Map<?, ?> given ? given : Map.of();
    if (!(message.get("method") instanceof String method) || method.isBlank()) {
      // This server asks nothing, so a response is stray; answering it could start a loop.
      if (!message.containsKey("result") && !message.containsKey("error")) {
        refuse(id, ErrorCodes.INVALID_REQUEST, "method must be a string that is not empty.");
      }
    } else if (!"2.0".equals(message.get("jsonrpc"))) {
      refuse(id, ErrorCodes.INVALID_REQUEST, "jsonrpc must be \"2.0\".");
    } else if (!message.containsKey("id")) {
      onNotification(method, params);
    } else if (id == null) {
      refuse(null, ErrorCodes.INVALID_REQUEST, "id must be a string or a number.");
    } else {
      onRequest(id, method, params, bytes);
    }
  }

  private void onNotification(String method, Map<?, ?> params) {
    if (method.equals("notifications/cancelled")) {
      calls.cancel(params.get("requestId"));
    }
  }

  private void onRequest(Object id, String method, Map<?, ?> params, long bytes) {
    boolean isModern = ModernRevision.isUsedBy(params);
    try {
      if (isModern) {
        ModernRevision.check(params);
      }
      if (method.equals(McpSchema.METHOD_TOOLS_CALL)) {
        calls.add(id, methods.prepare(params), isModern, bytes);
        return;
      }
      calls.runQueued();
      if (isModern) {
        outbox.result(id, methods.answerModern(method, params));
      } else {
        session.request(id, method, params);
      }
    } catch (McpError e) {
      calls.runQueued();
      outbox.error(id, e.getJsonRpcError());
    }
  }

  private void refuse(@Nullable Object id, int code, String message) {
    calls.runQueued();
    outbox.error(id, code, message, null);
  }
}
