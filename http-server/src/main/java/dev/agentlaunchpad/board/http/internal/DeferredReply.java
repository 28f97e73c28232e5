package dev.agentlaunchpad.board.http.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;

/** One JSON answer that comes later. {@link Streams#hold} starts one. */
public final class DeferredReply extends OpenResponse {
  private final HttpServletResponse response;

  DeferredReply(HttpServletRequest request, HttpServletResponse response) {
    super(request);
    this.response = response;
  }

  /** Sends the answer, and tells whether the client was still there for it. */
  public boolean answer(int status, String json) {
    byte[] bytes = json.getBytes(UTF_8);
    Runnable head =
        () -> {
          response.setStatus(status);
          if (response.getContentType() == null) {
            response.setContentType("application/json");
          }
          response.setContentLength(bytes.length);
        };
    return write(head, bytes, true);
  }

  @Override
  void dismiss(int status) {
    answer(status, "");
  }
}
