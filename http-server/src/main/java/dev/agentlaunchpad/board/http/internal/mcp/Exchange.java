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

  private final HttpServletRequest request;
  private final StringWriter body = new StringWriter();
  private @Nullable Answer waiting;
  private int refusal;
  private boolean wasUnderstood;

  private Exchange(HttpServletRequest request, HttpServletResponse response) {
    super(response);
    this.request = request;
  }

  static Exchange through(HttpServlet sdk, HttpServletRequest request, HttpServletResponse response)
      throws ServletException, IOException {
    Exchange exchange = new Exchange(request, response);
    request.setAttribute(KEY, exchange);
    sdk.service(request, exchange);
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
    if (getStatus() >= 400 && Bodies.isTooLong(request)) {
      // The SDK takes a body that was cut off for a fault of its own.
      sendError(413);
    } else if (text.startsWith(SDK_ERROR)) {
      int status = getStatus() == 500 && !wasUnderstood ? 400 : getStatus();
      Bodies.sendJson(this, status, asJsonRpc(text, status));
    } else if (!text.isEmpty()) {
      Bodies.sendJson(this, refusal == 0 ? getStatus() : refusal, text);
    }
  }

  private static String asJsonRpc(String exception, int status) throws IOException {
    McpJsonMapper json = McpJsonDefaults.getMapper();
    Object cause = json.readValue(exception, Map.class).get("message");
    String advice = ". POST one JSON-RPC 2.0 object, with a string or an integer as its id.";
    Map<String, Object> error =
        status == 500
            ? Map.of("code", ErrorCodes.INTERNAL_ERROR, "message", String.valueOf(cause))
            : Map.of("code", ErrorCodes.INVALID_REQUEST, "message", cause + advice);
    return "{\"jsonrpc\":\"2.0\",\"id\":null,\"error\":" + json.writeValueAsString(error) + "}";
  }

  @Override
  public PrintWriter getWriter() {
    return new PrintWriter(body);
  }
}
