package dev.agentlaunchpad.board.mcp;

import static java.util.Objects.requireNonNull;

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
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse.JSONRPCError;
import io.modelcontextprotocol.spec.McpSchema.ServerCapabilities;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransport;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * The SDK's session and its transport: the handshake, pings, listings and resources.
 *
 * <p>The session is given handlers that answer in plain maps. The SDK's server builder would load
 * Jackson and a schema validator, which cost more time and memory than all the rest of a start.
 */
final class Session implements McpServerTransport {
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
  private final Outbox outbox;
  private final McpServerSession session;
  private @Nullable Object requestId;

  @Inject
  Session(Methods methods, Outbox outbox) {
    this.methods = methods;
    this.outbox = outbox;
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

  /** Answers a request before returning. */
  void request(Object id, String method, Map<?, ?> params) {
    // The SDK refuses some ids that JSON-RPC allows, so the client's own stays here.
    requestId = id;
    session.handle(new JSONRPCRequest(method, 0, params)).subscribe();
  }

  /** Only carries the version asked for to {@link #sendMessage}, which gives the real answer. */
  private Mono<InitializeResult> initialize(InitializeRequest request) {
    ServerCapabilities capabilities = ServerCapabilities.builder().build();
    Implementation server = Implementation.builder("taskboard", Catalogue.version()).build();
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
    JSONRPCResponse response = (JSONRPCResponse) message;
    JSONRPCError error = response.error();
    if (error != null) {
      outbox.error(requestId, error);
    } else {
      Object result = response.result();
      outbox.result(
          requireNonNull(requestId),
          result instanceof InitializeResult it
              ? methods.initialize(it.protocolVersion())
              : result);
    }
    return Mono.empty();
  }

  @Override
  public Mono<Void> closeGracefully() {
    return Mono.empty();
  }
}
