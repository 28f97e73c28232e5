package dev.agentlaunchpad.board.http.internal.mcp;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.http.internal.Caller;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Wire;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.Map;
import okio.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * One message on its way through a servlet of the SDK. What that writes is kept back, so that a
 * call which turns out to wait can be answered later, and a batch as a whole.
 *
 * <p>The servlet holds several copies of what it reads. So a tool's arguments, which may be large
 * and mean nothing to it, go round it: {@link #params} has them.
 */
final class SdkExchange extends HttpServletResponseWrapper {
  private static final String KEY = SdkExchange.class.getName();
  private static final int MOST_BYTES_BESIDE_ARGUMENTS = 1 << 20;

  /** How the SDK's older servlets refuse: with a whole exception, stack trace and all. */
  private static final String SDK_ERROR = "{\"jsonRpcError\"";

  private final HttpServletRequest request;
  private final @Nullable Object message;
  private final StringWriter written = new StringWriter();
  private String text = "";
  private @Nullable Answer waiting;
  private int refusal;
  private boolean wasUnderstood;

  SdkExchange(@Nullable Object message, HttpServletRequest request, HttpServletResponse response) {
    super(response);
    this.message = message;
    this.request = request;
  }

  static McpTransportContext contextOf(HttpServletRequest request) {
    return McpTransportContext.create(Map.of(KEY, request.getAttribute(KEY)));
  }

  /** The exchange of a message that the SDK has read and handed on. */
  static SdkExchange in(McpTransportContext context) {
    SdkExchange exchange = (SdkExchange) requireNonNull(context.get(KEY));
    exchange.wasUnderstood = true;
    return exchange;
  }

  /** Sets the response's status, and leaves its body in {@link #text}. */
  void passThrough(HttpServlet sdk) throws ServletException, IOException {
    Buffer outline = Json.bytes(withoutArguments());
    if (outline.size() > MOST_BYTES_BESIDE_ARGUMENTS) {
      String limit = "Apart from a tool's arguments, a message may have 1 MiB at most.";
      refuse(413, ErrorCodes.INVALID_REQUEST, limit);
      return;
    }
    request.setAttribute(KEY, this);
    try {
      sdk.service(new MessageRequest(request, outline), this);
    } finally {
      // A request that waits would keep the arguments alive.
      request.removeAttribute(KEY);
    }
    text = waiting == null ? written.toString() : "";
    if (text.startsWith(SDK_ERROR)) {
      restate(
          String.valueOf(McpJsonDefaults.getMapper().readValue(text, Map.class).get("message")));
    } else if (refusal != 0) {
      setStatus(refusal);
    }
  }

  private @Nullable Object withoutArguments() {
    if (!(message instanceof Map<?, ?> whole && whole.get("params") instanceof Map<?, ?> params)) {
      return message;
    }
    Map<Object, @Nullable Object> rest = new HashMap<>(params);
    rest.remove("arguments");
    Map<Object, @Nullable Object> outline = new HashMap<>(whole);
    outline.put("params", rest);
    return outline;
  }

  private void restate(String cause) {
    if (getStatus() == 500 && wasUnderstood) {
      refuse(500, ErrorCodes.INTERNAL_ERROR, cause);
    } else {
      String advice = ". POST a JSON-RPC 2.0 object, with a string or an integer as its id.";
      int status = getStatus() == 500 ? 400 : getStatus();
      refuse(status, ErrorCodes.INVALID_REQUEST, Wire.clip(cause, 200) + advice);
    }
  }

  /** Answers with an error, in place of the SDK. */
  void refuse(int status, int code, String cause) {
    setStatus(status);
    Object error = Json.object("code", code, "message", cause);
    text = Json.text(Json.object("jsonrpc", "2.0", "id", id(), "error", error));
  }

  /** Null unless the message is a request. */
  @Nullable Object id() {
    Object id = message instanceof Map<?, ?> object ? object.get("id") : null;
    return id instanceof String || id instanceof Number ? id : null;
  }

  @Nullable Object params() {
    return message instanceof Map<?, ?> object ? object.get("params") : null;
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

  boolean wasUnderstood() {
    return wasUnderstood;
  }

  /** Sends the response with this status, whichever the SDK sets. */
  void refuseWith(int status) {
    refusal = status;
  }

  /** The JSON-RPC response; empty if there is none, or it goes another way. */
  String text() {
    return text;
  }

  @Override
  public PrintWriter getWriter() {
    return new PrintWriter(written);
  }
}
