package dev.agentlaunchpad.board.http.internal.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.http.internal.Bodies;
import dev.agentlaunchpad.board.http.internal.BodyFilter;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.mcp.Protocol;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import okio.Buffer;
import org.jspecify.annotations.Nullable;

/** One POST, of a message or of a batch. The SDK's servlets take one message at a time. */
final class Post {
  private final HttpServletRequest request;
  private final HttpServletResponse response;
  private final List<String> responses = new ArrayList<>();
  private final List<Answer> waits = new ArrayList<>();
  private boolean isBatch;

  Post(HttpServletRequest request, HttpServletResponse response) {
    this.request = request;
    this.response = response;
  }

  /**
   * Runs the messages in order. Those of a batch share the deadline, by which each has to start.
   */
  void run(HttpServlet sdk, Duration deadline) throws ServletException, IOException {
    Object body;
    try {
      body = parse();
    } catch (IOException | IllegalArgumentException e) {
      String cause = Wire.clip(String.valueOf(e.getMessage()), 200);
      refuse(ErrorCodes.PARSE_ERROR, cause + ". POST a JSON-RPC 2.0 object.");
      return;
    }
    if (body instanceof List<?> batch) {
      runBatch(batch, sdk, deadline);
    } else {
      SdkExchange exchange = new SdkExchange(body, request, response);
      exchange.passThrough(sdk);
      keep(exchange);
    }
  }

  private @Nullable Object parse() throws IOException {
    Buffer body = BodyFilter.bodyOf(request);
    Charset charset = Charset.forName(requireNonNullElse(request.getCharacterEncoding(), "UTF-8"));
    return charset.equals(UTF_8)
        ? JsonTree.parseRequest(body)
        : JsonTree.parseRequest(body.readString(charset));
  }

  private void runBatch(List<?> batch, HttpServlet sdk, Duration deadline)
      throws ServletException, IOException {
    Optional<String> objection =
        Protocol.objectionToBatch(batch, request.getHeader(McpServlet.VERSION_HEADER));
    if (objection.isPresent()) {
      refuse(ErrorCodes.INVALID_REQUEST, objection.get());
      return;
    }
    isBatch = true;
    boolean isAccepted = false;
    long begun = System.nanoTime();
    for (Object message : batch) {
      SdkExchange exchange = new SdkExchange(message, request, response);
      if (isAccepted && exchange.id() != null && System.nanoTime() - begun > deadline.toNanos()) {
        String cause = "Not run: the calls before it in the batch took too long. Send it again.";
        exchange.refuse(200, ErrorCodes.INTERNAL_ERROR, cause);
      } else {
        exchange.passThrough(sdk);
      }
      isAccepted |= exchange.wasUnderstood();
      keep(exchange);
    }
    if (isAccepted) {
      response.setStatus(responses.isEmpty() && waits.isEmpty() ? 202 : 200);
    }
  }

  private void refuse(int code, String cause) {
    SdkExchange exchange = new SdkExchange(null, request, response);
    exchange.refuse(400, code, cause);
    keep(exchange);
  }

  private void keep(SdkExchange exchange) {
    Answer wait = exchange.waiting();
    if (wait != null) {
      waits.add(wait);
    } else if (!exchange.text().isEmpty()) {
      responses.add(exchange.text());
    }
  }

  /** The responses that are there now, as JSON. */
  List<String> responses() {
    return responses;
  }

  /** The calls that wait for work. */
  List<Answer> waits() {
    return waits;
  }

  /** Answers with the {@link #responses}. */
  void send() throws IOException {
    if (!responses.isEmpty()) {
      String json = isBatch ? "[" + String.join(",", responses) + "]" : responses.get(0);
      Bodies.sendJson(response, response.getStatus(), json);
    }
  }
}
