package dev.agentlaunchpad.board.mcp.internal.stdio;

import dev.agentlaunchpad.board.mcp.internal.catalogue.Toolbox;
import dev.agentlaunchpad.board.mcp.internal.protocol.Methods;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.server.McpRequestHandler;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.ClientCapabilities;
import io.modelcontextprotocol.spec.McpSchema.Implementation;
import io.modelcontextprotocol.spec.McpSchema.InitializeRequest;
import io.modelcontextprotocol.spec.McpSchema.InitializeResult;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCNotification;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import io.modelcontextprotocol.spec.McpSchema.ServerCapabilities;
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
 * The SDK's session and its transport: the handshake, pings, listings and resources.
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
          McpSchema.METHOD_RESOURCES_READ);

  private final Methods methods;
  private final McpServerSession session;

  @Inject
  SdkSession(Methods methods) {
    this.methods = methods;
    Map<String, McpRequestHandler<?>> handlers = new HashMap<>();
    for (String method : METHODS) {
      McpRequestHandler<Object> handler =
          (peer, params) -> Mono.just(methods.answer(method, (Map<?, ?>) params));
      handlers.put(method, handler);
    }
    session =
        new McpServerSession("stdio", REQUEST_TIMEOUT, this, this::initialize, handlers, Map.of());
    // Until it hears this, the session holds every request back, for ever if the client is silent.
    session.handle(new JSONRPCNotification(McpSchema.METHOD_NOTIFICATION_INITIALIZED)).subscribe();
  }

  /** Answers a request before returning. Two threads may call this at once. */
  void request(Responder responder, String method, Map<?, ?> params) {
    // The SDK refuses some ids that JSON-RPC allows, so the client's own stays in the responder.
    session
        .handle(new JSONRPCRequest(method, 0, params))
        .contextWrite(Context.of(Responder.class, responder))
        .subscribe();
  }

  /** Only carries the version asked for to {@link #sendMessage}, which gives the real answer. */
  private Mono<InitializeResult> initialize(InitializeRequest request) {
    ServerCapabilities capabilities = ServerCapabilities.builder().build();
    Implementation server = Implementation.builder("taskboard", Toolbox.version()).build();
    return Mono.just(
        InitializeResult.builder(request.protocolVersion(), capabilities, server).build());
  }

  /** The session asks only for the handshake, of which only the version matters to this server. */
  @Override
  @SuppressWarnings("unchecked")
  public <T> T unmarshalFrom(Object params, TypeRef<T> type) {
    return (T)
        InitializeRequest.builder(
                Methods.requiredString((Map<?, ?>) params, "protocolVersion"),
                ClientCapabilities.builder().build(),
                Implementation.builder("client", "unknown").build())
            .build();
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
      responder.result(methods.initialize(handshake.protocolVersion()));
    } else {
      responder.result(response.result());
    }
  }

  @Override
  public Mono<Void> closeGracefully() {
    return Mono.empty();
  }
}
