package dev.agentlaunchpad.board.http.mcp;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.http.internal.Bodies;
import dev.agentlaunchpad.board.http.internal.Caller;
import io.modelcontextprotocol.common.McpTransportContext;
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

  private final HttpServletRequest request;
  private final StringWriter body = new StringWriter();
  private @Nullable Answer waiting;
  private int refusal;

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

  static Exchange in(McpTransportContext context) {
    return (Exchange) requireNonNull(context.get(KEY));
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
    if (!body.getBuffer().isEmpty()) {
      Bodies.sendJson(this, refusal == 0 ? getStatus() : refusal, body.toString());
    }
  }

  @Override
  public PrintWriter getWriter() {
    return new PrintWriter(body);
  }
}
