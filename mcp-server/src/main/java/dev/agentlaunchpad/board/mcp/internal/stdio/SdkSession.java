package dev.agentlaunchpad.board.mcp.internal.stdio;

import dev.agentlaunchpad.board.mcp.internal.protocol.Handshake;
import dev.agentlaunchpad.board.mcp.internal.protocol.Methods;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.server.McpRequestHandler;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.InitializeResult;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCNotification;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransport;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.inject.Inject;
import reactor.core.publisher.Mono;
import reactor.util.context.Context;

/**
 * The SDK's session and its transport: the handshake, pings, listings, resources and prompts.
 *
 * <p>The session is given handlers that answer in plain maps. The SDK's server builder would load
 * Jackson and a schema validator, which cost more time and memory than all the rest of a start.
 */
final class SdkSession implements McpServerTransport {
  /** The session wants a limit for its own requests, though it makes none. */
  private static final Duration REQUEST_TIMEOUT = Duration.ofMinutes(1);

  private static final List<String> METHODS =
      List.of(
          McpSchema.METHOD_PING,
          McpSchema.METHOD_TOOLS_LIST,
          McpSchema.METHOD_RESOURCES_LIST,
          McpSchema.METHOD_RESOURCES_TEMPLATES_LIST,
          McpSchema.METHOD_RESOURCES_READ,
          McpSchema.METHOD_PROMPT_LIST,
          McpSchema.METHOD_PROMPT_GET);

  private final McpServerSession session;
  private volatile boolean isInitialized;

  @Inject
  SdkSession(Methods methods) {
    Map<String, McpRequestHandler<?>> handlers = new HashMap<>();
    for (String method : METHODS) {
      McpRequestHandler<Object> handler =
          (peer, params) -> Mono.just(methods.answer(method, (Map<?, ?>) params));
      handlers.put(method, handler);
    }
    session =
        new McpServerSession(
            "stdio",
            REQUEST_TIMEOUT,
            this,
            request -> Mono.just(methods.initialize(request.protocolVersion())),
            handlers,
            Map.of(McpSchema.METHOD_NOTIFICATION_INITIALIZED, (peer, params) -> Mono.empty()));
  }

  /** Passes on the client's {@code notifications/initialized}, which ends the handshake. */
  void initialized() {
    session.handle(new JSONRPCNotification(McpSchema.METHOD_NOTIFICATION_INITIALIZED)).subscribe();
    isInitialized = true;
  }

  /** Answers a request before returning. Two threads may call this at once. */
  void request(Responder responder, String method, Map<?, ?> params) {
    // The session would hold a request back for ever if its client skips the handshake's end.
    if (!isInitialized && !method.equals(McpSchema.METHOD_INITIALIZE)) {
      initialized();
    }
    // The SDK refuses some numbers that JSON-RPC allows as ids; the responder has the id as sent.
    session
        .handle(new JSONRPCRequest(method, String.valueOf(responder.id()), params))
        .contextWrite(Context.of(Responder.class, responder))
        .subscribe();
  }

  /** The session asks for nothing but the handshake, as this server makes no requests. */
  @Override
  @SuppressWarnings("unchecked")
  public <T> T unmarshalFrom(Object params, TypeRef<T> type) {
    return (T) Handshake.read((Map<?, ?>) params);
  }

  @Override
  public Mono<Void> sendMessage(JSONRPCMessage message) {
    return Mono.deferContextual(
        context -> {
          send((JSONRPCResponse) message, context.get(Responder.class));
          return Mono.empty();
        });
  }

  private void send(JSONRPCResponse response, Responder responder) {
    if (response.error() != null) {
      responder.error(response.error());
    } else if (response.result() instanceof InitializeResult handshake) {
      responder.result(Handshake.write(handshake));
    } else {
      responder.result(response.result());
    }
  }

  @Override
  public Mono<Void> closeGracefully() {
    return Mono.empty();
  }
}
