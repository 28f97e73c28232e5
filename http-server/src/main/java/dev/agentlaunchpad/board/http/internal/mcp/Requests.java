package dev.agentlaunchpad.board.http.internal.mcp;

import dev.agentlaunchpad.board.http.internal.ServerSettings;
import dev.agentlaunchpad.board.mcp.Protocol;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.modern.JsonRpc;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import io.modelcontextprotocol.modern.server.McpRequestManager;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCNotification;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse.JSONRPCError;
import java.util.Map;
import reactor.core.publisher.Mono;

/** What the SDK's two servlets for Streamable HTTP call with the messages that they have read. */
final class Requests implements McpStatelessServerHandler, McpRequestManager {
  private final ServerSettings settings;
  private final SessionIds sessions;
  private final Waits waits;

  Requests(ServerSettings settings, SessionIds sessions, Waits waits) {
    this.settings = settings;
    this.sessions = sessions;
    this.waits = waits;
  }

  /** A request of a revision that has a handshake. */
  @Override
  public Mono<JSONRPCResponse> handleRequest(McpTransportContext context, JSONRPCRequest request) {
    SdkExchange exchange = SdkExchange.in(context);
    if (Protocol.namesRevision(request.params())) {
      exchange.refuseWith(400);
      String message = "The MCP-Protocol-Version header must name the version in params._meta.";
      return Mono.just(
          JSONRPCResponse.error(
              request.id(), new JSONRPCError(ErrorCodes.HEADER_MISMATCH, message, null)));
    }
    JSONRPCResponse response = answer(exchange, request.id(), request.method());
    if (request.method().equals(McpSchema.METHOD_INITIALIZE) && response.error() == null) {
      exchange.setHeader(McpServlet.SESSION_HEADER, sessions.begin(exchange.caller()));
    }
    return Mono.just(response);
  }

  @Override
  public Mono<Void> handleNotification(
      McpTransportContext context, JSONRPCNotification notification) {
    String session = SdkExchange.in(context).session();
    if (session != null) {
      waits.onNotification(session, notification);
    }
    return Mono.empty();
  }

  /** A request of revision 2026-07-28. */
  @Override
  public Mono<McpTransportResponse> handle(
      McpTransportContext context, JsonRpc.JSONRPCRequest request) {
    Object id = request.id();
    if (!Protocol.namesRevision(request.params())) {
      String message = "params._meta needs " + MetaKeys.PROTOCOL_VERSION + ", as in the header.";
      return refusal(id, new JSONRPCError(ErrorCodes.INVALID_PARAMS, message, null));
    }
    JSONRPCResponse response = answer(SdkExchange.in(context), id, request.method());
    return response.error() == null
        ? Mono.just(
            McpTransportResponse.result(JsonRpc.JSONRPCResponse.result(id, response.result())))
        : refusal(id, response.error());
  }

  @Override
  public Mono<McpTransportResponse> handleBlocking(
      McpTransportContext context, JsonRpc.JSONRPCRequest request) {
    return handle(context, request);
  }

  /** In this revision a client cancels by closing the response. */
  @Override
  public Mono<Void> handleNotification(
      McpTransportContext context, JsonRpc.JSONRPCNotification notification) {
    return Mono.empty();
  }

  private JSONRPCResponse answer(SdkExchange exchange, Object id, String method) {
    Answer answer = Answer.to(settings, exchange.caller(), id, method, exchange.params());
    if (!answer.isWaiting()) {
      return answer.response();
    }
    exchange.await(answer);
    // The SDK needs a response to write, which the exchange then drops.
    return JSONRPCResponse.result(id, Map.of());
  }

  private static Mono<McpTransportResponse> refusal(Object id, JSONRPCError error) {
    var same =
        new JsonRpc.JSONRPCResponse.JSONRPCError(error.code(), error.message(), error.data());
    return Mono.just(McpTransportResponse.error(JsonRpc.JSONRPCResponse.error(id, same)));
  }
}
