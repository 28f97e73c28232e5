package dev.agentlaunchpad.board.http.internal.mcp;

import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.http.internal.Bodies;
import dev.agentlaunchpad.board.http.internal.Caller;
import dev.agentlaunchpad.board.http.internal.EventStream;
import dev.agentlaunchpad.board.http.internal.ServerSettings;
import dev.agentlaunchpad.board.http.internal.Streams;
import io.modelcontextprotocol.server.transport.HttpServletSseServerTransportProvider;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The HTTP+SSE transport of revision 2024-11-05. A session lasts as long as its stream, and takes
 * messages only from the caller who opened it.
 */
@SuppressWarnings("deprecation") // The SDK retires this transport, but clients still speak it.
public final class SseServlet extends HttpServlet {
  static final String PATH = "/sse";
  public static final String PATHS = PATH + "/*";

  private final transient ServerSettings settings;
  private final transient Waits waits = new Waits();
  private final transient Map<String, Channel> channels = new ConcurrentHashMap<>();

  /** Each stream has a servlet of its own, as the SDK's would never forget a session. */
  private record Channel(Caller owner, HttpServlet sdk) {}

  public SseServlet(ServerSettings settings) {
    this.settings = settings;
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws ServletException, IOException {
    if (request.getPathInfo() != null || !request.getMethod().equals("GET")) {
      Bodies.sendError(response, 404, ErrorCode.INVALID_INPUT, "Open a stream with GET /sse.");
      return;
    }
    Optional<EventStream> opened = Streams.open(request, response);
    if (opened.isEmpty()) {
      return;
    }
    EventStream stream = opened.get();
    Caller caller = Caller.of(request);
    String key = "/" + UUID.randomUUID();
    URI publicUrl = settings.publicUrl();
    HttpServletSseServerTransportProvider sdk =
        HttpServletSseServerTransportProvider.builder()
            .baseUrl(publicUrl == null ? "" : publicUrl.getRawPath())
            .sseEndpoint(request.getRequestURI())
            .messageEndpoint(PATH + key)
            .contextExtractor(SdkExchange::contextOf)
            .build();
    sdk.setSessionFactory(
        transport -> new SseSession(stream, transport, key, settings, caller, waits));
    channels.put(key, new Channel(caller, sdk));
    stream.onClose(() -> channels.remove(key));
    sdk.service(alreadyAsync(request), writingTo(stream, response));
  }

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws ServletException, IOException {
    String key = request.getPathInfo();
    Channel channel = key == null ? null : channels.get(key);
    if (key == null) {
      // A client that tries Streamable HTTP first falls back on this status.
      response.setHeader("Allow", "GET");
      String message = "Open a stream with GET /sse. Streamable HTTP is at /mcp.";
      Bodies.sendError(response, 405, ErrorCode.INVALID_INPUT, message);
    } else if (channel == null || !channel.owner().isSameAs(Caller.of(request))) {
      String message = "The session has ended, or is not yours. Open a stream with GET /sse.";
      Bodies.sendError(response, 404, ErrorCode.INVALID_INPUT, message);
    } else {
      Post post = new Post(request, response);
      post.run(channel.sdk(), settings.deadline());
      post.send();
    }
  }

  private static HttpServletRequest alreadyAsync(HttpServletRequest request) {
    return new HttpServletRequestWrapper(request) {
      @Override
      public AsyncContext startAsync() {
        return getAsyncContext();
      }
    };
  }

  private static HttpServletResponse writingTo(EventStream stream, HttpServletResponse response) {
    return new HttpServletResponseWrapper(response) {
      @Override
      public PrintWriter getWriter() {
        return new PrintWriter(stream.asWriter());
      }

      @Override
      public void flushBuffer() {}
    };
  }
}
