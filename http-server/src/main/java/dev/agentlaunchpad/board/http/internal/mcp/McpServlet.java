package dev.agentlaunchpad.board.http.internal.mcp;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.http.internal.Bodies;
import dev.agentlaunchpad.board.http.internal.BodyFilter;
import dev.agentlaunchpad.board.http.internal.Caller;
import dev.agentlaunchpad.board.http.internal.EventStream;
import dev.agentlaunchpad.board.http.internal.ServerSettings;
import dev.agentlaunchpad.board.http.internal.Streams;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.mcp.Protocol;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.modern.server.transport.HttpServletMcpTransport;
import io.modelcontextprotocol.server.transport.HttpServletStatelessServerTransport;
import io.modelcontextprotocol.server.transport.ServerHttpHeaderValidator;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** Streamable HTTP in every revision. The version header picks the SDK's servlet. */
public final class McpServlet extends HttpServlet {
  public static final String PATH = "/mcp";
  static final String SESSION_HEADER = "Mcp-Session-Id";
  static final String VERSION_HEADER = "MCP-Protocol-Version";

  private final transient SessionIds sessions = new SessionIds();
  private final transient Waits waits = new Waits();
  private final Duration deadline;
  private final HttpServletStatelessServerTransport withHandshake;
  private final HttpServletMcpTransport modern;

  public McpServlet(ServerSettings settings) {
    deadline = settings.deadline();
    Requests requests = new Requests(settings, sessions, waits);
    withHandshake =
        HttpServletStatelessServerTransport.builder()
            .messageEndpoint(PATH)
            .contextExtractor(SdkExchange::contextOf)
            .build();
    withHandshake.setMcpHandler(requests);
    modern =
        HttpServletMcpTransport.builder(requests)
            .endpoint(PATH)
            // The access filter has checked the Origin. The SDK's default refuses every one.
            .httpHeaderValidator(ServerHttpHeaderValidator.NOOP)
            .contextExtractor(SdkExchange::contextOf)
            .build();
  }

  /** Whether this is a message of MCP, on either transport, such as a ping or a cancellation. */
  public static boolean needsNoBoard(HttpServletRequest request) {
    try {
      return List.of(PATH, SseServlet.PATH).contains(request.getServletPath())
          && JsonTree.parseRequest(BodyFilter.bodyOf(request).copy()) instanceof Map<?, ?> message
          && message.get("method") instanceof String method
          && !method.equals(McpSchema.METHOD_TOOLS_CALL)
          && !method.equals(McpSchema.METHOD_RESOURCES_READ);
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws ServletException, IOException {
    String session = request.getHeader(SESSION_HEADER);
    String version = request.getHeader(VERSION_HEADER);
    boolean isModern = version != null && !Protocol.handshakeVersions().contains(version);
    if (isModern) {
      session = null;
    }
    if (session != null && !sessions.isOpenTo(Caller.of(request), session)) {
      String message = "The session has ended, or is not yours. Send initialize without its id.";
      Bodies.sendError(response, 404, ErrorCode.INVALID_INPUT, message);
    } else if (request.getMethod().equals("POST")) {
      post(isModern ? modern : withHandshake, requireNonNullElse(session, ""), request, response);
    } else if (request.getMethod().equals("DELETE") && session != null) {
      sessions.end(session);
      waits.of(session).forEach(Answer::withdraw);
    } else {
      response.setHeader("Allow", "POST");
      String message = "POST JSON-RPC here. The older SSE transport is at /sse.";
      Bodies.sendError(response, 405, ErrorCode.INVALID_INPUT, message);
    }
  }

  private void post(
      HttpServlet sdk, String session, HttpServletRequest request, HttpServletResponse response)
      throws ServletException, IOException {
    Post post = new Post(request, response);
    Optional<EventStream> opened = Optional.empty();
    try {
      post.run(sdk, deadline);
      if (post.waits().isEmpty()) {
        post.send();
      } else {
        // The answer is a stream, whose heartbeat keeps proxies and clients from giving up.
        opened = Streams.open(request, response);
      }
    } finally {
      opened.ifPresentOrElse(
          stream -> follow(session, post, stream), () -> post.waits().forEach(Answer::withdraw));
    }
  }

  private void follow(String session, Post post, EventStream stream) {
    post.responses().forEach(ready -> stream.send("message", ready));
    List<Answer> waiting = post.waits();
    AtomicInteger left = new AtomicInteger(waiting.size());
    Runnable endAfterLast =
        () -> {
          if (left.decrementAndGet() == 0) {
            stream.end();
          }
        };
    for (Answer wait : waiting) {
      waits.add(session, wait, late -> stream.send("message", json(late)), endAfterLast);
    }
    stream.onShutdown(() -> waiting.forEach(wait -> wait.interrupt(Waits.STOPPING)));
    stream.onClose(() -> waiting.forEach(Answer::withdraw));
  }

  private static String json(JSONRPCResponse response) {
    try {
      return McpJsonDefaults.getMapper().writeValueAsString(response);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
