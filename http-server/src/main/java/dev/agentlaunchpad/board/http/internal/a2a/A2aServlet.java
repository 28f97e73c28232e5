package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.http.internal.AccessFilter;
import dev.agentlaunchpad.board.http.internal.Bodies;
import dev.agentlaunchpad.board.http.internal.BodyFilter;
import dev.agentlaunchpad.board.http.internal.Caller;
import dev.agentlaunchpad.board.http.internal.ServerSettings;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.JsonTree;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import okio.Buffer;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/** Serves the agent card, JSON-RPC and the REST routes. */
public final class A2aServlet extends HttpServlet {
  private static final String BASE = "/a2a";
  private static final String CARD = "/.well-known/agent-card.json";

  private final transient ServerSettings settings;
  private final transient Consumer<String> warnings;
  private final transient PushConfigs push;
  private final transient Endpoint endpoint;

  public A2aServlet(ServerSettings settings) {
    this.settings = settings;
    this.warnings = settings.warnings();
    this.push =
        new PushConfigs(settings.board(), WebhookHosts.of(settings.webhookHosts()), warnings);
    this.endpoint = new Endpoint(settings.board(), push, warnings);
  }

  /** Where to mount it. The REST routes are at the root too, for clients that skip the card. */
  public static String[] paths() {
    return new String[] {
      CARD, BASE + "/*", "/message:send", "/message:stream", "/tasks/*", "/extendedAgentCard"
    };
  }

  @Override
  public void init() {
    push.start();
  }

  @Override
  public void destroy() {
    endpoint.close();
    push.close();
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    String path = request.getRequestURI();
    if (request.getServletPath().equals(CARD)) {
      serveCard(request, response);
    } else if (path.equals(BASE) || path.equals(BASE + "/")) {
      serveRpc(request, response);
    } else {
      serveRest(request, response, path.replaceFirst("^" + BASE + "/", "/"));
    }
  }

  private void serveCard(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    if (!allows(request, response, "GET", "HEAD")) {
      return;
    }
    URI publicUrl = settings.publicUrl();
    String url =
        publicUrl != null
            ? publicUrl + BASE.substring(1)
            : URI.create(request.getRequestURL().toString()).resolve(BASE).toString();
    AgentCard card =
        new AgentCard(
            url, push.isOn(), AccessFilter.requiresToken(request), settings.board().isReadOnly());
    // A client of a version that is not served still has to learn which are.
    Version version = versionNumber(request).flatMap(Version::find).orElse(Version.V0_3);
    response.addHeader("Vary", Version.PARAMETER);
    // The card is cached only briefly, because the first per-agent token changes it.
    response.setHeader("Cache-Control", "max-age=60");
    ByteString json = Json.bytes(card.toJson(version)).readByteString();
    Bodies.sendTagged(request, response, "application/json", json);
  }

  private void serveRpc(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    if (!allows(request, response, "POST")) {
      return;
    }
    Optional<String> number = versionNumber(request);
    A2aExchange exchange = new A2aExchange(request, response, new Envelope.Rpc(null));
    try {
      Object body = parse(BodyFilter.bodyOf(request));
      exchange = new A2aExchange(request, response, new Envelope.Rpc(RpcRequests.idOf(body)));
      endpoint.serve(RpcRequests.read(body, number.map(Version::of), requester(request)), exchange);
    } catch (RuntimeException e) {
      exchange.refuse(A2aException.of(e, warnings));
    }
  }

  private void serveRest(HttpServletRequest request, HttpServletResponse response, String path)
      throws IOException {
    Buffer bytes = BodyFilter.bodyOf(request);
    Optional<String> number = versionNumber(request);
    A2aExchange exchange = new A2aExchange(request, response, new Envelope.Rest());
    try {
      if (number.map(Version::of).orElse(Version.V1_0) != Version.V1_0) {
        throw ErrorKind.VERSION_NOT_SUPPORTED.because(
            "The REST routes speak A2A 1.0; for 0.3, use JSON-RPC at " + BASE + ".");
      }
      Object body = bytes.size() == 0 ? null : parse(bytes);
      endpoint.serve(RestRequests.read(request, path, body, requester(request)), exchange);
    } catch (RuntimeException e) {
      exchange.refuse(A2aException.of(e, warnings));
    }
  }

  private Requester requester(HttpServletRequest request) {
    return new Requester(settings.board(), Caller.of(request));
  }

  private static boolean allows(
      HttpServletRequest request, HttpServletResponse response, String... verbs)
      throws IOException {
    if (List.of(verbs).contains(request.getMethod())) {
      return true;
    }
    response.setHeader("Allow", String.join(", ", verbs));
    Bodies.sendError(response, 405, ErrorCode.INVALID_INPUT, "Use " + verbs[0] + " here.");
    return false;
  }

  private static Optional<String> versionNumber(HttpServletRequest request) {
    return Stream.of(request.getHeader(Version.PARAMETER), request.getParameter(Version.PARAMETER))
        .filter(number -> number != null && !number.isBlank())
        .map(String::strip)
        .findFirst();
  }

  private static @Nullable Object parse(Buffer bytes) {
    try {
      return JsonTree.parseRequest(bytes);
    } catch (IOException e) {
      throw ErrorKind.PARSE_ERROR.because("The body is not JSON: " + e.getMessage() + ".");
    }
  }
}
