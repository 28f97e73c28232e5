package dev.agentlaunchpad.board.http.internal.a2a;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.http.internal.DeferredReply;
import dev.agentlaunchpad.board.http.internal.EventStream;
import dev.agentlaunchpad.board.http.internal.Streams;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A request and the way to answer it. */
record A2aExchange(HttpServletRequest request, HttpServletResponse response, Envelope envelope) {
  void answer(@Nullable Object result) throws IOException {
    send(200, envelope.result(result));
  }

  void refuse(A2aException refusal) throws IOException {
    send(envelope.status(refusal), envelope.error(refusal));
  }

  /** Empty if the server has no room, and has said so. */
  Optional<DeferredReply> hold() throws IOException {
    response.setContentType(envelope.mediaType());
    return Streams.hold(request, response);
  }

  /** Empty if the server has no room, and has said so. */
  Optional<EventStream> stream() throws IOException {
    return Streams.open(request, response);
  }

  private void send(int status, String json) throws IOException {
    response.setStatus(status);
    response.setContentType(envelope.mediaType());
    response.getOutputStream().write(json.getBytes(UTF_8));
  }
}
