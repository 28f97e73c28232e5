package dev.agentlaunchpad.board.http.internal.mcp;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.http.internal.Bodies;
import dev.agentlaunchpad.board.http.internal.Caller;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One POST on its way through a servlet of the SDK. What that writes is kept back, so that a call
 * which turns out to wait can be answered later.
 */
final class Exchange extends HttpServletResponseWrapper {
  private static final String KEY = Exchange.class.getName();

  /** How the SDK's older servlets refuse: with a whole exception, stack trace and all. */
  private static final String SDK_ERROR = "{\"jsonRpcError\"";

  private final KeptRequest request;
  private final StringWriter body = new StringWriter();
  private @Nullable Answer waiting;
  private int refusal;
  private boolean wasUnderstood;

  private Exchange(KeptRequest request, HttpServletResponse response) {
    super(response);
    this.request = request;
  }

  static Exchange through(HttpServlet sdk, HttpServletRequest request, HttpServletResponse response)
      throws ServletException, IOException {
    Exchange exchange = new Exchange(new KeptRequest(request), response);
    request.setAttribute(KEY, exchange);
    sdk.service(exchange.request, exchange);
    return exchange;
  }

  static McpTransportContext contextOf(HttpServletRequest request) {
    return McpTransportContext.create(Map.of(KEY, request.getAttribute(KEY)));
  }

  /** The exchange of a message that the SDK has read and handed on. */
  static Exchange in(McpTransportContext context) {
    Exchange exchange = (Exchange) requireNonNull(context.get(KEY));
    exchange.wasUnderstood = true;
    return exchange;
  }

  Caller caller() {
    return Caller.of(request);
  }

  @Nullable String session() {
    return request.getHeader(McpServlet.SESSION_HEADER);
  }

  void await(Answer answer) {
    waiting = answer;
  }

  @Nullable Answer waiting() {
    return waiting;
  }

  /** Sends the response with this status, whichever the SDK sets. */
  void refuseWith(int status) {
    refusal = status;
  }

  void send() throws IOException {
    String text = body.toString();
    if (text.startsWith(SDK_ERROR)) {
      int status = getStatus() == 500 && !wasUnderstood ? 400 : getStatus();
      Bodies.sendJson(this, status, asJsonRpc(text, status));
    } else if (!text.isEmpty()) {
      Bodies.sendJson(this, refusal == 0 ? getStatus() : refusal, text);
    }
  }

  private String asJsonRpc(String exception, int status) throws IOException {
    McpJsonMapper json = McpJsonDefaults.getMapper();
    String cause = String.valueOf(json.readValue(exception, Map.class).get("message"));
    Map<String, Object> error =
        status == 500
            ? Map.of("code", ErrorCodes.INTERNAL_ERROR, "message", cause)
            : request
                .syntaxError()
                .map(flaw -> badRequest(ErrorCodes.PARSE_ERROR, flaw))
                .orElseGet(() -> badRequest(ErrorCodes.INVALID_REQUEST, cause));
    return "{\"jsonrpc\":\"2.0\",\"id\":null,\"error\":" + json.writeValueAsString(error) + "}";
  }

  private static Map<String, Object> badRequest(int code, String cause) {
    String advice = ". POST one JSON-RPC 2.0 object, with a string or an integer as its id.";
    return Map.of("code", code, "message", cause + advice);
  }

  @Override
  public PrintWriter getWriter() {
    return new PrintWriter(body);
  }
}
