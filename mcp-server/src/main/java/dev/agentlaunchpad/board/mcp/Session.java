package dev.agentlaunchpad.board.mcp;

import static dev.agentlaunchpad.board.mcp.Json.object;
import static java.util.Objects.requireNonNull;

import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.server.McpRequestHandler;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.ClientCapabilities;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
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

  private final Catalogue catalogue;
  private final Outbox outbox;
  private final McpServerSession session;
  private @Nullable Object requestId;

  @Inject
  Session(Catalogue catalogue, Outbox outbox) {
    this.catalogue = catalogue;
    this.outbox = outbox;
    McpRequestHandler<Object> ping = (peer, params) -> Mono.just(object());
    McpRequestHandler<Object> tools = (peer, params) -> Mono.just(listTools());
    McpRequestHandler<Object> resources = (peer, params) -> Mono.just(listResources(false));
    McpRequestHandler<Object> templates = (peer, params) -> Mono.just(listResources(true));
    McpRequestHandler<Object> read = (peer, params) -> Mono.just(readResource(params));
    Map<String, McpRequestHandler<?>> handlers =
        Map.of(
            McpSchema.METHOD_PING, ping,
            McpSchema.METHOD_TOOLS_LIST, tools,
            McpSchema.METHOD_RESOURCES_LIST, resources,
            McpSchema.METHOD_RESOURCES_TEMPLATES_LIST, templates,
            McpSchema.METHOD_RESOURCES_READ, read);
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

  private Mono<InitializeResult> initialize(InitializeRequest request) {
    List<String> known = protocolVersions();
    String asked = request.protocolVersion();
    String version = known.contains(asked) ? asked : known.get(known.size() - 1);
    ServerCapabilities capabilities =
        ServerCapabilities.builder().tools(false).resources(false, false).build();
    Implementation server = Implementation.builder("taskboard", Catalogue.version()).build();
    return Mono.just(
        InitializeResult.builder(version, capabilities, server)
            .instructions(catalogue.instructions())
            .build());
  }

  private Object listTools() {
    return object("tools", Shapes.each(catalogue.tools(), BoardTool::listing));
  }

  private Object listResources(boolean templates) {
    return object(
        templates ? "resourceTemplates" : "resources",
        catalogue.resources().stream()
            .filter(resource -> resource.isTemplate() == templates)
            .map(BoardResource::listing)
            .toList());
  }

  private Object readResource(Object params) {
    String uri = requiredString(params, "uri");
    String text = ResourceReads.read(catalogue, uri);
    return object(
        "contents", List.of(object("uri", uri, "mimeType", BoardResource.MIME_TYPE, "text", text)));
  }

  private static String requiredString(Object params, String key) {
    if (((Map<?, ?>) params).get(key) instanceof String text && !text.isBlank()) {
      return text;
    }
    throw McpError.builder(ErrorCodes.INVALID_PARAMS)
        .message("params." + key + " must be a string that is not empty.")
        .build();
  }

  /** The session asks only for the handshake, of which only the version matters to this server. */
  @Override
  @SuppressWarnings("unchecked")
  public <T> T unmarshalFrom(Object params, TypeRef<T> type) {
    return (T)
        InitializeRequest.builder(
                requiredString(params, "protocolVersion"),
                ClientCapabilities.builder().build(),
                Implementation.builder("client", "unknown").build())
            .build();
  }

  @Override
  public Mono<Void> sendMessage(JSONRPCMessage message) {
    JSONRPCResponse response = (JSONRPCResponse) message;
    JSONRPCError error = response.error();
    if (error != null) {
      outbox.error(requestId, error.code(), error.message(), error.data());
    } else {
      Object result = response.result();
      outbox.result(
          requireNonNull(requestId), result instanceof InitializeResult it ? toJson(it) : result);
    }
    return Mono.empty();
  }

  private static Object toJson(InitializeResult result) {
    Implementation server = result.serverInfo();
    Map<String, @Nullable Object> json = object("protocolVersion", result.protocolVersion());
    json.put("capabilities", object("tools", object(), "resources", object()));
    json.put("serverInfo", object("name", server.name(), "version", server.version()));
    json.put("instructions", result.instructions());
    return json;
  }

  @Override
  public Mono<Void> closeGracefully() {
    return Mono.empty();
  }
}
